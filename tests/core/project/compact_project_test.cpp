#include "core/project/compact_project.hpp"
#include "core/rig/bone_editing.hpp"
#include "resources/samples/samples.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/mapped_figure.hpp"
#include "tests/support/peak_memory.hpp"

using namespace rigwright;
using namespace rigwright::test;

TEST_CASE("A compact copy gives back its own project whatever it shares with", "[project]")
{
    const Character first = editedFigure();
    Character second = first;
    second.skeleton[boneNamed(first, "Head")].name = "Skull";
    second.mapping.nodes.pop_back();
    const Character third = sampleHuman();

    const CompactProject a(first);
    const CompactProject b(second, &a);
    const CompactProject c(third, &b);

    CHECK(a.restore() == first);
    CHECK(b.restore() == second);
    CHECK(c.restore() == third);
    CHECK(CompactProject(first, &c).restore() == first);
}

TEST_CASE("A history of bone edits takes memory in step with its length", "[project]")
{
    Character character = sampleHuman();
    const BoneIndex head = boneNamed(character, "Head");
    std::vector<CompactProject> history{CompactProject(character)};
    const auto megabytesOfMore = [&] {
        const double before = heapMegabytes();
        for (int edit = 0; edit < 200; ++edit) {
            REQUIRE(renameBone(character, head, "Head " + std::to_string(history.size())));
            const CompactProject earlier = history.back();
            history.emplace_back(character, &earlier);
        }
        return heapMegabytes() - before;
    };

    const double first = megabytesOfMore();
    const double second = megabytesOfMore();

    CHECK(second <= 1.3 * first); // It would grow if each copy held all the edits before it.
    CHECK(history.back().restore() == character);
}
