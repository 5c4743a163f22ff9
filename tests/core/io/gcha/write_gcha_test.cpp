#include "core/body/default_physics.hpp"
#include "core/character/limits.hpp"
#include "core/character/skinning.hpp"
#include "core/formats/common/files.hpp"
#include "core/formats/gcha/gcha.hpp"
#include "core/formats/gltf/write/write_glb.hpp"
#include "core/io/open_character.hpp"
#include "core/io/save_character.hpp"
#include "core/mapping/ik_plane.hpp"
#include "resources/samples/samples.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/mapped_figure.hpp"
#include "tests/support/scratch_folder.hpp"

#include <fmt/format.h>
#include <pugixml.hpp>

using namespace rigwright;
using namespace rigwright::test;
using Catch::Contains;

namespace {

GchaText exported(const Character& character)
{
    return valueOf(gchaText(character, "hero.gcha"));
}

Character reopened(const Character& character)
{
    const Opened opened = valueOf(parseGcha(exported(character).text, "hero.gcha"));
    CHECK(messagesOf(opened.warnings).empty());
    return opened.character;
}

ModelPose restInSource(const Character& character)
{
    return toModel(character.skeleton, restPose(character.skeleton));
}

/// All that is said of a node, with names in place of indices and ids.
std::string portrait(const Character& character, const MappingNode& node)
{
    const auto nameOfNode = [&](std::optional<NodeId> id) { return id ? findNode(character.mapping, *id)->name : ""; };
    return fmt::format("{} {} {} under {} twin {}: {} / {} at {} {}", nameOf(node.type), nameOf(node.side),
                       nameOf(node.kind), nameOfNode(node.parent), nameOfNode(node.twin),
                       chainNames(character, node.auxiliary), chainNames(character, node.extension), node.position.x,
                       node.position.y);
}

void checkSameBody(const Character& before, const Character& after)
{
    const ModelPose was = restInSource(before);
    const ModelPose is = restInSource(after);
    REQUIRE(after.skeleton.size() == includedBones(before).size());
    for (const BoneIndex bone : includedBones(before))
        CHECK((is[boneNamed(after, before.skeleton[bone].name)].translation() - was[bone].translation()).norm() < 1e-7);
    REQUIRE(after.mapping.nodes.size() == before.mapping.nodes.size());
    for (const MappingNode& node : before.mapping.nodes) {
        const MappingNode& read = nodeNamed(after, node.name);
        CHECK(portrait(after, read) == portrait(before, node));
        for (const ChainRole role : {ChainRole::Auxiliary, ChainRole::Extension})
            if (node.chain(role) && node.type != NodeType::Pelvis)
                CHECK(normalInModel(*read.chain(role), is).isApprox(normalInModel(*node.chain(role), was), 1e-7));
    }
}

} // namespace

TEST_CASE("A .gcha reopens with the same bones and mapping and exports the same again", "[gcha][property]")
{
    const Character figure = mappedFigure(GENERATE(range(0U, 10U)));

    const Character read = reopened(figure);

    checkSameBody(figure, read);
    CHECK(read.mapping.origin == MappingOrigin::Edited);
    CHECK(read.space.metresPerUnit == 1);
    REQUIRE(read.mapping.rollBones.size() == 2);
    CHECK(read.skeleton[read.mapping.rollBones[0].bone].name == "Twist_L");
    for (const Bone& bone : figure.skeleton)
        CHECK(read.skeleton[boneNamed(read, bone.name)].parentFromBone == bone.parentFromBone);
    checkSameBody(figure, reopened(read));
}

TEST_CASE("A .gcha is laid out as Version 7", "[gcha]")
{
    const std::string text = exported(mappedFigure()).text;
    pugi::xml_document document;
    REQUIRE(document.load_string(text.c_str()));
    const auto number = [&](const std::string& path) {
        return pugi::xpath_query(path.c_str()).evaluate_number(document);
    };
    const auto indexOf = [&](const char* bone) {
        return number(fmt::format("//*[name/@value='{}']/specificBoneIndex/@value", bone));
    };

    CHECK_THAT(text, Catch::StartsWith("<XMLSerialization Version=\"7\">\n"
                                       "\t<golaemObject pointerID=\"1\" typeName=\"glm::GolaemCharacter\">\n"
                                       "\t\t<name value=\"Figure\"/>\n\t\t<mainAssetGroups/>\n"));
    int objects = 0;
    for (const pugi::xpath_node& object : document.select_nodes("//*[@pointerID and *]"))
        CHECK(object.node().attribute("pointerID").as_int() == ++objects);
    // Limbs are sorted by name: Arm_L, Arm_R, Flap_L, Flap_R, Leg_L, Leg_R, Rear, Top.
    const std::string arm = "//limbBones/element[@index=0]/";
    CHECK(number(arm + "type/@value") == 2);
    CHECK(number(arm + "sagittalLocation/@value") == 2);
    CHECK(number(arm + "firstAuxiliary/@value") == indexOf("Clavicle_L"));
    CHECK(number(arm + "lastAuxiliary/@value") == indexOf("Arm_L"));
    CHECK(number(arm + "firstExtension/@value") == indexOf("Arm_L"));
    CHECK(number("//limbBones/element[@index=5]/sagittalLocation/@value") == 0);
    CHECK(number("//channelMirrorSources/element[@index=4]/@value") == 5);
    CHECK(number("//channelMirrorSources/element[@index=7]/@value") == 7);
    CHECK(number("count(//cacheAllowed/*)") == 34 - 2 - 1);
    CHECK(number("count(//boneConfigurations/*[halfExtents/@y=0])") == 31); // All but the three boxes of the trunk.
}

TEST_CASE("Physics survives a .gcha and the export says what does not", "[gcha]")
{
    const Character figure = editedFigure();

    const Character read = reopened(figure);

    checkSameBody(figure, read);
    const PerBone<BonePhysics> physics = physicsOf(figure);
    for (const BoneIndex bone : includedBones(figure))
        CHECK(read.boneSettings[boneNamed(read, figure.skeleton[bone].name)].physics == physics[bone]);
    CHECK_THAT(messagesOf(exported(figure).losses), Contains("outside the start joint") && Contains("pins") &&
                                                        Contains("detached") && Contains("roll bones' shares"));
}

TEST_CASE("Scale and mirrors are folded into a .gcha's positions", "[gcha]")
{
    Character figure = mappedFigure();
    figure.skeleton[boneNamed(figure, "Root")].parentFromBone.scale *= 100;
    figure.skeleton[boneNamed(figure, "Clavicle_L")].parentFromBone.scale = GENERATE(Vec3(1, 2, 1), Vec3(1, -1, 1));

    const Character read = reopened(figure);

    checkSameBody(figure, read);
    CHECK(read.space.metresPerUnit == 0.01);
    CHECK_THAT(messagesOf(exported(figure).losses), Contains("bone 'Root': a .gcha has no scale"));
}

TEST_CASE("Several roots are joined in a .gcha and parted again on reading", "[gcha]")
{
    Character figure = mappedFigure();
    figure.skeleton.add(makeBone("Prop", {}, {Vec3(1, 0, 0)}));
    figure.boneSettings.add({});

    const Character read = reopened(figure);

    checkSameBody(figure, read);
    CHECK_FALSE(read.skeleton[boneNamed(read, "Prop")].parent);
    CHECK_THAT(messagesOf(exported(figure).losses), Contains("has only one"));
}

TEST_CASE("Thighs under the first spine bone are linked to the pelvis on reading a .gcha", "[gcha]")
{
    Character figure = mappedFigure();
    const ModelPose rest = restInSource(figure);
    const BoneIndex spine = boneNamed(figure, "Spine");
    for (const BoneIndex bone : {boneNamed(figure, "Thigh_L"), boneNamed(figure, "Wing1_L")})
        figure.skeleton[bone] =
            makeBone(figure.skeleton[bone].name, spine, decompose(rest[spine].inverse() * rest[bone]));

    checkSameBody(figure, reopened(figure));
}

TEST_CASE("Names stay text in a .gcha", "[gcha]")
{
    Character figure = mappedFigure();
    figure.skeleton[boneNamed(figure, "Head")].name = "\"/><x a='&amp;'> ]]> <!-- 頭 />";
    figure.mapping.nodes[1].name = "<Spine & co>";
    checkSameBody(figure, reopened(figure));

    figure.skeleton[BoneIndex{0}].name = "a\x01";
    figure.skeleton[BoneIndex{1}].name = "a\x02";
    const Character read = reopened(figure);
    CHECK(read.skeleton[BoneIndex{0}].name == "a_");
    CHECK(read.skeleton[BoneIndex{1}].name == "a__2");
    CHECK_THAT(messagesOf(exported(figure).losses), Contains("XML cannot hold"));
}

TEST_CASE("The deepest skeleton allowed goes through a .gcha", "[gcha]")
{
    Character rope;
    for (std::optional<BoneIndex> parent; rope.skeleton.size() < limits::depth;)
        parent = rope.skeleton.add(makeBone(std::to_string(rope.skeleton.size()), parent, {Vec3(0, 0.001, 0)}));
    rope.boneSettings.resize(limits::depth);
    addNode(rope.mapping, {.type = NodeType::Pelvis, .name = "Pelvis", .extension = Chain()});

    CHECK(reopened(reopened(rope)).skeleton == rope.skeleton);
}

TEST_CASE("A .gcha shows the meshes of its geometry file where they were", "[gcha]")
{
    const ScratchFolder folder;
    Character human = sampleHuman();
    Bone& root = human.skeleton[BoneIndex{0}];
    root = makeBone(root.name, {}, {root.parentFromBone.translation, root.parentFromBone.rotation, Vec3(2, 2, 2)});
    valueOf(writeGlb(human, folder / "human.glb"));
    const Character rig = valueOf(openCharacter(folder / "human.glb")).character;
    std::filesystem::create_directory(folder / "out");

    CHECK_THAT(messagesOf(valueOf(saveCharacter(rig, folder / "human.gcha"))), Contains("needs an FBX"));
    valueOf(saveCharacter(valueOf(openCharacter(folder / "human.gcha")).character, folder / "out/human.gcha"));
    const Opened opened = valueOf(openCharacter(folder / "out/human.gcha"));

    CHECK(messagesOf(opened.warnings).empty());
    CHECK_THAT(valueOf(readFile(folder / "out/human.gcha")), Contains("\"../human.fbx\""));
    REQUIRE(opened.character.meshes.size() == rig.meshes.size());
    const auto was = skinnedPositions(rig.meshes.at(0), restInSource(rig), Affine::Identity());
    const auto is = skinnedPositions(opened.character.meshes[0], restInSource(opened.character), Affine::Identity());
    const auto corners = [](const Mesh& mesh) { return mesh.geometry->triangles | std::views::join; };
    CHECK(std::ranges::equal(corners(rig.meshes[0]), corners(opened.character.meshes[0]),
                             [&](std::uint32_t a, std::uint32_t b) { return (was[a] - is[b]).norm() < 1e-5; }));

    std::filesystem::remove(folder / "human.fbx");
    CHECK_THAT(messagesOf(valueOf(openCharacter(folder / "human.gcha")).warnings), Contains("cannot be shown"));
}
