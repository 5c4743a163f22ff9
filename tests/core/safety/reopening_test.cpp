#include "core/character/limits.hpp"
#include "core/formats/common/files.hpp"
#include "core/io/open_character.hpp"
#include "core/io/save_character.hpp"
#include "resources/samples/samples.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/mapped_figure.hpp"
#include "tests/support/scratch_folder.hpp"

#include <fmt/format.h>

using namespace rigwright;
using namespace rigwright::test;
using Catch::Contains;

namespace {

/// Chains of `length` bones, each from a root of its own to an end site.
Character ropes(std::size_t count, std::size_t length)
{
    Character rig{{.name = "Ropes"}};
    for (std::size_t rope = 0; rope < count; ++rope) {
        std::optional<BoneIndex> parent;
        for (std::size_t link = 0; link < length; ++link)
            parent = rig.skeleton.add(makeBone(fmt::format("B{}_{}", rope, link), parent, {Vec3(0, 0.001, 0)}));
        rig.skeleton[*parent].endInBone = Vec3(0, 0.001, 0);
    }
    rig.boneSettings.resize(rig.skeleton.size());
    addNode(rig.mapping, {.type = NodeType::Pelvis, .name = "Pelvis", .extension = Chain()});
    return rig;
}

} // namespace

TEST_CASE("At a limit, a file that is written opens again, and one that would not is not written", "[exchange]")
{
    const std::string extension = GENERATE(".rigw", ".gcha", ".glb", ".fbx", ".bvh", ".x3d");
    const Character rig = GENERATE(true, false) ? ropes(2, limits::depth) : ropes(limits::bones / 200, 200);
    CAPTURE(extension, rig.skeleton.size());
    const ScratchFolder folder;
    const auto file = folder.write("ropes" + extension, "old");

    if (const auto saved = saveCharacter(rig, file)) {
        CHECK(valueOf(readCharacter(file)).character.skeleton.size() >= rig.skeleton.size());
    } else {
        CHECK_THAT(errorOf(saved), Contains("would not open again") && Contains("limit"));
        CHECK(valueOf(readFile(file)) == "old");
    }
}

TEST_CASE("A name of 1,500 letters comes back from every format", "[exchange]")
{
    const std::string extension = GENERATE(".gcha", ".glb", ".fbx", ".bvh", ".x3d");
    CAPTURE(extension);
    const ScratchFolder folder;
    valueOf(saveCharacter(sampleHuman(), folder / "human.glb"));
    Character human = valueOf(openCharacter(folder / "human.glb")).character;
    const std::string name(1500, 'n');
    human.skeleton[boneNamed(human, "LeftForearmTwist")].name = name;

    valueOf(saveCharacter(human, folder / ("long" + extension)));

    const Character back = valueOf(readCharacter(folder / ("long" + extension))).character;
    CHECK(findBone(back.skeleton, name));
    CHECK(back.meshes.empty() == (extension == ".bvh"));
}
