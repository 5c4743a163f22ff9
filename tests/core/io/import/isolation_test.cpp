#include "core/formats/import/isolated_import.hpp"
#include "tests/core/io/import/imported.hpp"
#include "tests/support/scratch_folder.hpp"

#include <atomic>

using namespace rigwright;
using namespace rigwright::test;
using Catch::Contains;

namespace {

/// Assimp 5.2.5 never gets past a letter in a list of indices.
std::string endlessCollada()
{
    return replaced(skinnedCollada(), "<p>0 1 2</p>", "<p>0 1 x</p>");
}

std::string causeOf(const Result<Opened>& opened)
{
    REQUIRE_FALSE(opened);
    return opened.error().cause;
}

} // namespace

TEST_CASE("A file that hangs Assimp is stopped at the time limit", "[import][isolation]")
{
    const ScratchFolder folder;
    CHECK_THAT(causeOf(importInIsolation(folder.write("a.dae", endlessCollada()), {}, {.processorSeconds = 0.2})),
               Contains("takes too long"));
}

#ifndef __SANITIZE_ADDRESS__
TEST_CASE("A file that floods memory is stopped at the memory limit", "[import][isolation]")
{
    const ScratchFolder folder;
    const std::string text =
        replaced(skinnedCollada(), R"(id="places-array" count="9")", R"(id="places-array" count="900000000")");
    CHECK_THAT(causeOf(importInIsolation(folder.write("a.dae", text), {}, {.megabytes = 500})),
               Contains("too much memory"));
}
#endif

TEST_CASE("A file that crashes Assimp costs only a message", "[import][isolation]")
{
    // Assimp follows a node that instances itself until the stack runs out.
    std::string text = replaced(skinnedCollada(), "<library_visual_scenes>",
                                R"(<library_nodes><node id="loop"><instance_node url="#loop"/></node></library_nodes>)"
                                "<library_visual_scenes>");
    text = replaced(text, "<instance_controller", R"(<instance_node url="#loop"/><instance_controller)");
    CHECK_THAT(refusalOf("a.dae", text), Contains("the importer crashed"));
}

TEST_CASE("Cancelling ends an import that would never finish", "[import][isolation]")
{
    const ScratchFolder folder;
    std::atomic<bool> stopped = false;
    const Progress progress([&](double) { stopped = true; }, [&] { return stopped.load(); });
    const auto opened = importInIsolation(folder.write("a.dae", endlessCollada()), progress, {.processorSeconds = 1e6});
    REQUIRE_FALSE(opened);
    CHECK(opened.error().severity == Severity::Cancelled);
}

TEST_CASE("A missing importer is named", "[import][isolation]")
{
    const ScratchFolder folder;
    CHECK_THAT(causeOf(importInIsolation(folder.write("a.dae", skinnedCollada()), {}, {.program = folder / "absent"})),
               Contains("cannot start the importer") && Contains("absent"));
}
