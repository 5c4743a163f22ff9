#include "core/base/text.hpp"
#include "core/base/unicode.hpp"
#include "core/formats/common/files.hpp"
#include "core/formats/common/linked_files.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/mapped_figure.hpp"
#include "tests/support/scratch_folder.hpp"

#ifdef _WIN32
#include <fstream>
#else
#include <fcntl.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>
#endif

using namespace rigwright;
using namespace rigwright::test;
using Catch::Contains;
namespace fs = std::filesystem;

namespace {

std::ptrdiff_t filesIn(const ScratchFolder& folder)
{
    return std::distance(fs::directory_iterator(folder.path()), fs::directory_iterator());
}

} // namespace

TEST_CASE("An atomic write replaces the file and leaves nothing else behind", "[files]")
{
    const ScratchFolder folder;
    const fs::path file = folder.write("héros 悟空.rigw", "old");
    const std::string bytes("new\r\n\0bytes", 11);

    REQUIRE(writeFileAtomically(file, bytes));

    CHECK(valueOf(readFile(file)) == bytes);
    CHECK(filesIn(folder) == 1);
}

TEST_CASE("A read-only file is not replaced", "[files]")
{
    const ScratchFolder folder;
    const fs::path file = folder.write("locked.rigw", "old");
    fs::permissions(file, fs::perms::owner_read);

    CHECK_THAT(errorOf(writeFileAtomically(file, "new")), Contains("locked.rigw") && Contains("read-only"));
    CHECK(valueOf(readFile(file)) == "old");
}

TEST_CASE("What cannot be read or written is named with its cause", "[files]")
{
    const ScratchFolder folder;
    CHECK_THAT(errorOf(readFile(folder / "absent.bvh")), Contains("absent.bvh: cannot be read"));
    CHECK_THAT(errorOf(readFile(folder.path())), Contains("this is a folder"));
    CHECK_THAT(errorOf(writeFileAtomically(folder.path(), "")), Contains("not a regular file"));
    CHECK_THAT(errorOf(writeFileAtomically(folder / "absent/hero.rigw", "")), Contains("cannot be written"));
}

TEST_CASE("A link between files is relative and leads back", "[files]")
{
    const ScratchFolder folder;
    const fs::path rig = fs::canonical(folder.write("rigs/hero.fbx", ""));
    const fs::path project = rig.parent_path().parent_path() / "not made yet/hero.rigw";

    CHECK(linkFrom(project, rig) == "../rigs/hero.fbx");
    CHECK(followLink(project, "../rigs/hero.fbx") == rig);
    CHECK(followLink(project, R"(..\rigs\hero.fbx)") == rig);
    CHECK(followLink(project, "").empty());
}

TEST_CASE("Text reads the same in every encoding that an editor saves", "[files]")
{
    using namespace std::string_literals;
    const std::string expected = "{é€𝄞";
    CHECK(decodeText("\xEF\xBB\xBF" + expected) == expected);
    CHECK(decodeText("\xFF\xFE{\0\xE9\0\xAC\x20\x34\xD8\x1E\xDD"s) == expected);
    CHECK(decodeText("\0A\0S\0C\0I\0I\0{\0\xE9\x20\xAC\xD8\x34\xDD\x1E"s) == "ASCII" + expected);
    CHECK(decodeText("\xFF\xFE\0\0{\0\0\0\xE9\0\0\0\xAC\x20\0\0\x1E\xD1\x01\0"s) == expected);
    CHECK(decodeText("{\xE9\x80") == "{é€");
    CHECK(repairUtf8("a\xC0\x80\xED\xA0\x80é\xC3") == "a�����é�");
    CHECK(lineAt("a\r\nb\rc\nd", 7) == 4);
}

#ifdef _WIN32

TEST_CASE("A link to another drive is whole, and one on the same drive is relative", "[files]")
{
    CHECK(linkFrom(R"(Q:\show\work\hero.rigw)", R"(Q:\show\rigs\hero.fbx)") == "../rigs/hero.fbx");
    CHECK(linkFrom(R"(Q:\show\hero.rigw)", R"(R:\rigs\hero.fbx)") == "R:/rigs/hero.fbx");
    CHECK(followLink(R"(Q:\show\hero.rigw)", "R:/rigs/hero.fbx") == R"(R:\rigs\hero.fbx)");
}

TEST_CASE("A file that another program holds open is left whole", "[files]")
{
    const ScratchFolder folder;
    const fs::path file = folder.write("hero.rigw", "old");
    const std::ifstream held(file);

    CHECK_THAT(errorOf(writeFileAtomically(file, "new")),
               Contains("hero.rigw") && Contains("the old file is unchanged"));
    CHECK(valueOf(readFile(file)) == "old");
    CHECK(filesIn(folder) == 1);
}

#else

TEST_CASE("A write that runs out of room leaves the old file whole", "[files]")
{
    const ScratchFolder folder;
    const fs::path file = folder.write("hero.rigw", "old");
    const std::size_t size = GENERATE(200U, 1'000'000U); // Fails on flushing, and on writing.
    rlimit usual{};
    REQUIRE(getrlimit(RLIMIT_FSIZE, &usual) == 0);
    const rlimit small{100, usual.rlim_max};

    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &small);
    const Status written = writeFileAtomically(file, std::string(size, 'x'));
    setrlimit(RLIMIT_FSIZE, &usual);
    std::signal(SIGXFSZ, handler);

    CHECK_THAT(errorOf(written), Contains("hero.rigw") && Contains("the old file is unchanged"));
    CHECK(valueOf(readFile(file)) == "old");
    CHECK(filesIn(folder) == 1);
}

TEST_CASE("A read-only folder leaves the old file whole", "[files]")
{
    const ScratchFolder folder;
    const fs::path file = folder.write("hero.rigw", "old");
    fs::permissions(folder.path(), static_cast<fs::perms>(0555));

    // Permissions do not bind root, so root writes as nobody.
    const uid_t user = geteuid();
    const bool bound = user != 0 || seteuid(65534) == 0;
    const Status written = writeFileAtomically(file, "new");
    REQUIRE(seteuid(user) == 0);
    fs::permissions(folder.path(), fs::perms::owner_all);

    REQUIRE(bound);
    CHECK_THAT(errorOf(written), Contains("hero.rigw: cannot be written"));
    CHECK(valueOf(readFile(file)) == "old");
}

TEST_CASE("A write removes the scratch files of killed programs and no other", "[files]")
{
    const ScratchFolder folder;
    const fs::path abandoned = folder.write(".rigwright-0123abcd.tmp.glb", "half");
    const fs::path usersOwn = folder.write(".rigwright-notes", "mine");
    const fs::path inUse = folder.write(".rigwright-89abcdef.tmp.fbx", "half");
    const int held = open(inUse.c_str(), O_RDONLY);
    REQUIRE(flock(held, LOCK_EX) == 0);

    CHECK(writeFileAtomically(folder / "hero.glb", "whole"));
    close(held);

    CHECK_FALSE(fs::exists(abandoned));
    CHECK(fs::exists(usersOwn));
    CHECK(fs::exists(inUse));
}

TEST_CASE("Writing keeps a symbolic link and the permissions", "[files]")
{
    const ScratchFolder folder;
    const fs::path file = folder.write("real.rigw", "old");
    fs::permissions(file, static_cast<fs::perms>(0660));
    fs::create_symlink(file, folder / "link.rigw");

    REQUIRE(writeFileAtomically(folder / "link.rigw", "new"));

    CHECK(fs::is_symlink(folder / "link.rigw"));
    CHECK(valueOf(readFile(file)) == "new");
    CHECK(fs::status(file).permissions() == static_cast<fs::perms>(0660));
}

TEST_CASE("A link written through a linked folder holds from the real one", "[files]")
{
    const ScratchFolder folder;
    const fs::path rig = folder.write("hero.fbx", "");
    fs::create_directories(folder / "deep/down");
    fs::create_directory_symlink(folder / "deep/down", folder / "short");

    const std::string link = linkFrom(folder / "short/hero.rigw", rig);

    CHECK(fs::equivalent(followLink(folder / "short/hero.rigw", link), rig));
    CHECK(fs::equivalent(followLink(folder / "deep/down/hero.rigw", link), rig));
}

#endif
