#include "core/body/body_fit.hpp"
#include "core/body/perception.hpp"
#include "core/io/open_character.hpp"
#include "core/io/save_character.hpp"
#include "core/pose/poser.hpp"
#include "core/project/reload.hpp"
#include "core/skin/channels.hpp"
#include "core/skin/variants.hpp"
#include "resources/samples/samples.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/mapped_figure.hpp"
#include "tests/support/rig_files.hpp"
#include "tests/support/scratch_folder.hpp"

using namespace rigwright;
using namespace rigwright::test;
using Catch::Contains;

namespace {

/// The sample, opened from a file as a user's would be.
Character humanIn(const ScratchFolder& folder)
{
    valueOf(saveCharacter(sampleHuman(), folder / "human.glb"));
    return valueOf(openCharacter(folder / "human.glb")).character;
}

Character reopened(const Character& character, const std::filesystem::path& file)
{
    valueOf(saveCharacter(character, file));
    return valueOf(readCharacter(file)).character;
}

/// The first mesh, or else, three times as often, the second and third together.
void addOutfits(Character& human)
{
    const std::vector<std::string> meshes = meshNamesOf(human);
    REQUIRE(meshes.size() > 3);
    human.body.variants = {{"Look", VariantMode::PickOne, {{meshes[0], false, 1}, {"Suit", true, 3}}},
                           {"Suit", VariantMode::WearAll, {{meshes[1]}, {meshes[2]}}}};
}

} // namespace

TEST_CASE("The perception box leaves out arms and wings", "[perception]")
{
    Character figure = mappedFigure();
    const PerceptionBox box = computePerceptionBox(figure);
    const ModelPose rest = restInCharacter(figure);

    CHECK(box.extents.x() == Approx(2 * rest[boneNamed(figure, "Thigh_L")].translation().x()).margin(0.07));
    CHECK(box.offset.y() + box.extents.y() / 2 == Approx(rest[boneNamed(figure, "Head")].translation().y()));

    figure.body.perception = {.box = PerceptionBox{{0.5, 2, 0.3}}, .maxVoxelsPerAxis = 8};
    const Voxels voxels = perceptionVoxels(figure);
    CHECK(voxels.edge == 0.25);
    CHECK(voxels.counts.matrix() == Eigen::Vector3i(2, 8, 2));
    CHECK(std::ranges::count(voxels.filled, true) == 32);
}

TEST_CASE("A mesh that stands in for the box fills the voxels that it encloses", "[perception]")
{
    Character figure = mappedFigure();
    Geometry octahedron{.positions = {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}},
                        .influences = std::vector<Influence>(6, {0, 1})};
    for (std::uint32_t face = 0; face < 8; ++face)
        octahedron.triangles.push_back({face % 2, 2 + face / 2 % 2, 4 + face / 4});
    figure.meshes.push_back({"Proxy", std::make_shared<const Geometry>(octahedron), {SkinJoint()}});
    figure.body.perception = {.mesh = "Proxy", .maxVoxelsPerAxis = 9};

    const Voxels voxels = perceptionVoxels(figure);

    CHECK(perceptionBoxOf(figure).extents.isApprox(Vec3::Constant(2)));
    CHECK(voxels.isFilled({4, 4, 4}));
    CHECK(voxels.isFilled({8, 4, 4}));
    CHECK_FALSE(voxels.isFilled({7, 7, 7}));
}

TEST_CASE("Blend shape weights reach the pose and the export until their group is removed", "[channels]")
{
    const ScratchFolder folder;
    Character human = humanIn(folder);
    const auto face = std::ranges::find(human.meshes, "Face", &Mesh::name) - human.meshes.begin();
    CHECK_THAT(errorOf(addBlendShapeGroup(human, "Face")), Contains("already"));

    REQUIRE(setBlendShapeWeight(human, "Face", {"Smile", 0.75}));
    CHECK(Poser(human).pose().blendShapeWeights[face] == std::vector{0.75F});
    CHECK(blendShapeGroupsOf(reopened(human, folder / "smiling.glb")) ==
          std::vector<BlendShapeGroup>{{"Face", {{"Smile", 0.75}}}});

    REQUIRE(removeBlendShapeGroup(human, "Face"));
    CHECK(blendShapeGroupsOf(reopened(human, folder / "plain.glb")).empty());
    CHECK(blendShapeGroupsOf(carryOver(human, humanIn(folder), BoneMatch::ByName)).size() == 1);
}

TEST_CASE("A list of blind data is checked entry by entry", "[channels]")
{
    const Character figure = mappedFigure();

    CHECK(valueOf(parseBlindData(figure, " Hips.mood,ns:Ctl.a.b , ")) ==
          std::vector<std::string>{"Hips.mood", "ns:Ctl.a.b"});
    CHECK_THAT(errorOf(parseBlindData(figure, "Hips.a, mood")), Contains("'mood' is not of the form"));
    CHECK_THAT(errorOf(parseBlindData(figure, "Hips.")), Contains("not of the form"));
    CHECK_THAT(errorOf(parseBlindData(figure, "Hips.a Head.b")), Contains("commas"));
    CHECK_THAT(errorOf(parseBlindData(figure, "Hips.a,,Head.b")), Contains("entry 2 is empty"));
    CHECK_THAT(errorOf(parseBlindData(figure, "Hips.a, Hips.a")), Contains("twice"));
}

TEST_CASE("An FBX's custom attributes are read from its clips and survive a .glb", "[channels]")
{
    const ScratchFolder folder;
    FbxFile fbx;
    fbx.model(1, "Hip", 0, "P: \"mood\", \"Number\", \"\", \"A+U\",0.5\nP: \"age\", \"Integer\", \"\", \"A+U\",7\n")
        .model(2, "Knee", 1, FbxFile::property("Lcl Translation", "0,-4,0"))
        .take(50, "Sulk")
        .keys(51, 1, "mood", "d|mood", {0, 2}, {1, 5});
    Character rig = valueOf(openCharacter(folder.write("rig.fbx", fbx.text()))).character;
    CHECK(rig.attributes == std::vector<NamedValue>{{"Hip.mood", 0.5}, {"Hip.age", 7}});
    rig.body.blindData = {"Hip.mood"};

    for (const Character& each : {rig, reopened(rig, folder / "rig.glb"), reopened(rig, folder / "rig.rigw")}) {
        CHECK(blindDataValues(each) == std::vector<NamedValue>{{"Hip.mood", 0.5}});
        CHECK(blindDataValues(each, ClipTime{ClipIndex{0}, 1}).at(0).value == Approx(3));
    }
}

TEST_CASE("Variants are picked by weight and whole outfits are worn together", "[variants]")
{
    Character human = sampleHuman();
    addOutfits(human);
    const std::vector<std::string> meshes = meshNamesOf(human);

    int suits = 0;
    for (std::uint32_t seed = 0; seed < 1000; ++seed) {
        const std::set<std::string> worn = wornMeshes(human, seed);
        const bool suit = worn.contains(meshes[1]);
        REQUIRE((worn.contains(meshes[2]) == suit && worn.contains(meshes[0]) != suit && worn.contains(meshes[3])));
        suits += suit ? 1 : 0;
    }

    CHECK(suits == Approx(750).margin(45));
    CHECK_THAT(errorOf(setVariant(human, 1, {"Look", true})), Contains("cannot hold itself"));
    CHECK_THAT(errorOf(renameVariantGroup(human, 1, "Look")), Contains("name of its own"));
}

TEST_CASE("Variants are a .gcha's asset groups also after they are edited again", "[variants][gcha]")
{
    const ScratchFolder folder;
    Character human = humanIn(folder);
    addOutfits(human);

    Character read = reopened(human, folder / "first.gcha");
    CHECK(read.body.variants == human.body.variants);

    REQUIRE(renameVariantGroup(read, 1, "Uniform"));
    REQUIRE(setVariant(read, 0, {"Uniform", true, 0.5}));
    CHECK(reopened(read, folder / "second.gcha").body.variants == read.body.variants);
}

TEST_CASE("The character's name does not change the variants that its .gcha gives back", "[variants][gcha]")
{
    const ScratchFolder folder;
    Character human = humanIn(folder);
    addOutfits(human);

    SECTION("when a group has that name too")
    {
        human.name = GENERATE("Look", "Suit");
        CHECK(reopened(human, folder / "first.gcha").body.variants == human.body.variants);
    }
    SECTION("when it changes after the file is opened")
    {
        Character read = reopened(human, folder / "first.gcha");
        read.name = GENERATE("Guard", "Look");
        CHECK(reopened(read, folder / "second.gcha").body.variants == human.body.variants);
    }
}

TEST_CASE("A project holds every body setting", "[project]")
{
    const ScratchFolder folder;
    Character human = humanIn(folder);
    human.body = {.entityRgb = 0x102030,
                  .displayColourWeight = 0.3,
                  .perception = {PerceptionBox{{1, 2, 3}, {4, 5, 6}}, "Face", 5},
                  .blendShapeGroups = std::vector<BlendShapeGroup>{{"Face", {{"Smile", 0.5}}}},
                  .blindData = {"Hips.mood"}};
    addOutfits(human);
    BodyFit(human).ownDisplay(human, boneNamed(human, "Head")).rgb = 0xFF0000;

    const Character read = reopened(human, folder / "human.rigw");

    CHECK(read.body == human.body);
    CHECK(read.boneSettings == human.boneSettings);
}
