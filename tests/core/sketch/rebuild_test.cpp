#include "core/formats/rigw/rigw.hpp"
#include "core/io/read_sources.hpp"
#include "core/mapping/edits/edits.hpp"
#include "core/mapping/ik_plane.hpp"
#include "core/motion/recipes.hpp"
#include "core/motion/repertoire.hpp"
#include "core/project/reload.hpp"
#include "core/project/validate.hpp"
#include "core/rig/bone_editing.hpp"
#include "core/sketch/figure.hpp"
#include "tests/core/sketch/sketches.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/update.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

using namespace rigwright;
using namespace rigwright::sketch;
using namespace rigwright::test;

namespace {

/// These return the warnings.
std::string drawLimbOn(Character& character, const Polyline& limb)
{
    return messagesOf(valueOf(editSketch(
        character, [&](Sketch& edited) { return drawStroke(edited, StrokeKind::Limb, limb).map([](StrokeId) {}); })));
}

std::string eraseFrom(Character& character, StrokeId stroke)
{
    return messagesOf(
        valueOf(editSketch(character, [&](Sketch& edited) { return eraseStroke(edited, stroke, View::Main); })));
}

std::string makeTaller(Character& character)
{
    return messagesOf(valueOf(editSketch(character, [](Sketch& edited) { return setHeight(edited, 2.5); })));
}

std::string hiddenBonesOf(const Character& character)
{
    std::string names;
    for (const BoneIndex bone : character.skeleton.indices())
        if (character.boneSettings[bone].flags.hidden)
            names += character.skeleton[bone].name + ' ';
    return names;
}

} // namespace

TEST_CASE("Editing the sketch keeps settings by name, and a project rebuilds its skin", "[sketch]")
{
    Character character = makeFigure(bipedSketch());
    const NodeId leg = nodeNamed(character, "LeftLeg").id;
    character.boneSettings[boneNamed(character, "LeftFoot")].flags.hidden = true;
    character.boneSettings[boneNamed(character, "LeftHand")].flags.hidden = true;
    findNode(character.mapping, leg)->posing.softness = 0.2;

    const Diagnostics losses =
        valueOf(editSketch(character, [](Sketch& edited) { return eraseStroke(edited, StrokeId{1}, View::Main); }));
    CHECK(messagesOf(losses) == "bone 'LeftHand': the bone is gone, so its settings are dropped\n");
    CHECK(limbNames(character) == "Head LeftLeg RightLeg");
    CHECK(character.boneSettings[boneNamed(character, "LeftFoot")].flags.hidden);
    CHECK(nodeNamed(character, "LeftLeg").id == leg);
    CHECK(nodeNamed(character, "LeftLeg").posing.softness == 0.2);

    const Opened opened = valueOf(openProjectText(valueOf(projectText(character, "/a.rigw")), "/a.rigw"));
    CHECK(messagesOf(opened.warnings).empty());
    CHECK(*opened.character.sketch == *character.sketch);
    update(character);
    CHECK((opened.character.meshes.at(0).geometry->positions == character.meshes[0].geometry->positions));
}

TEST_CASE("A bone that was added and mapped by hand outlives an edit of the sketch", "[sketch]")
{
    Character character = makeFigure(bipedSketch());
    const BoneIndex horn =
        valueOf(addBone(character, boneNamed(character, "Head"), frameBetween({0, 1.8, 0}, {0, 2, 0}), "Horn"));
    const NodeId node = valueOf(createNode(character.mapping, NodeType::Effector, {}));
    REQUIRE(connectNodes(character.mapping, nodeNamed(character, "Head").id, node));
    REQUIRE(assignChain(character, node, ChainRole::Extension, std::array{horn}));

    valueOf(editSketch(character, [](Sketch& edited) { return eraseStroke(edited, StrokeId{1}, View::Main); }));
    CHECK(messagesOf(validate(character)).empty());
    REQUIRE(findNode(character.mapping, node) != nullptr);
    CHECK(chainNames(character, findNode(character.mapping, node)->extension) == "Horn");
}

TEST_CASE("A rig that is reloaded or relinked from a sketch takes the sketch as its source", "[sketch]")
{
    Character rig = mappedFigure();
    CHECK(isSketched(carryOver(rig, makeFigure(bipedSketch()), BoneMatch::ByName)));
    valueOf(relinkSource(rig, makeFigure(bipedSketch())));
    CHECK(isSketched(rig));
}

TEST_CASE("A flipped plane, a node's name and its place outlive an edit of the sketch", "[sketch]")
{
    Character character = makeFigure(bipedSketch());
    const NodeId leg = nodeNamed(character, "LeftLeg").id;
    REQUIRE(flipPlane(character.mapping, leg, ChainRole::Extension));
    REQUIRE(renameNode(character, leg, "Peg"));
    findNode(character.mapping, leg)->position = {900, 700};

    CHECK(makeTaller(character).empty());
    CHECK(nodeNamed(character, "Peg").position == NodePosition{900, 700});
    CHECK(drawLimbOn(character, {{0, 1.6}, {0.5, 1.9}}).empty());
    const ModelPose rest = restInCharacter(character);
    CHECK(nodeNamed(character, "Peg").id == leg);
    CHECK(normalInModel(*nodeNamed(character, "Peg").extension, rest).x() < -0.99);
    CHECK(normalInModel(*nodeNamed(character, "RightLeg").extension, rest).x() > 0.99);
    CHECK_THAT(eraseFrom(character, StrokeId{2}), Catch::Contains("'Peg': the node is gone"));
}

TEST_CASE("Map work outlives an edit of the sketch", "[sketch]")
{
    Character character = makeFigure(bipedSketch());
    const NodeId arm = nodeNamed(character, "LeftArm").id;
    const BoneIndex hand = boneNamed(character, "LeftHand");
    const auto nodesOf = [&] {
        std::set<std::string> nodes;
        for (const MappingNode& node : character.mapping.nodes)
            nodes.insert(fmt::format("{}: {} {}, under {}, twin {}, [{}] [{}]", node.name, nameOf(node.side),
                                     nameOf(node.kind), toSize(node.parent.value_or(node.id)),
                                     toSize(node.twin.value_or(node.id)), chainNames(character, node.auxiliary),
                                     chainNames(character, node.extension)));
        return nodes;
    };
    const auto untouched = nodesOf();
    SECTION("a chain that was cleared")
    {
        REQUIRE(clearChain(character, arm, GENERATE(ChainRole::Auxiliary, ChainRole::Extension)));
    }
    SECTION("a chain that was shortened, also under another name")
    {
        findNode(character.mapping, arm)->extension->last = *character.skeleton[hand].parent;
        REQUIRE(renameNode(character, arm, GENERATE("LeftArm", "Stump")));
    }
    SECTION("a link")
    {
        REQUIRE(connectNodes(character.mapping, findPelvis(character.mapping)->id, arm));
    }
    SECTION("a kind")
    {
        REQUIRE(setLimbKind(character.mapping, arm, LimbKind::Wing));
    }
    SECTION("a node that was removed")
    {
        removeNodes(character, std::array{arm});
    }
    SECTION("a node that was added")
    {
        const NodeId node = valueOf(createNode(character.mapping, NodeType::Effector, {}));
        REQUIRE(connectNodes(character.mapping, arm, node));
        findNode(character.mapping, node)->extension = Chain{hand, hand};
    }
    const auto edited = nodesOf();
    REQUIRE(edited != untouched);

    CHECK(makeTaller(character).empty());
    CHECK(nodesOf() == edited);
    CHECK(drawLimbOn(character, {{0, 0.95}, {0, 0.5}}).empty());
    CHECK(std::ranges::includes(nodesOf(), edited));
    CHECK(checkIntegrity(character));
}

TEST_CASE("Limb pairings and footfalls follow a limb that is renamed", "[sketch]")
{
    Character character = makeFigure(sketchOf(levelSpine, {horseLimbs[2]}));
    character.repertoire.edit() = {
        .recipes = {{.name = "Trot", .origin = ClipOrigin::AnimalWalk, .retarget = RetargetOptions{}}},
        .footfalls = {{"Trot", {{"LeftLeg", {{0, 0.2}}}}}}};
    character.repertoire.edit().recipes[0].retarget->pairs = {{"LeftLeg", "LeftLeg"}};
    const bool byHand = GENERATE(false, true);

    if (byHand)
        REQUIRE(renameNode(character, nodeNamed(character, "LeftLeg").id, "LeftHindLeg"));
    else
        drawLimbOn(character, horseLimbs[0]);

    CHECK(character.repertoire->recipes[0].retarget->pairs == std::vector<LimbPair>{{"LeftHindLeg", "LeftLeg"}});
    CHECK(character.repertoire->footfalls[0].legs.at(0).leg == "LeftHindLeg");
}

TEST_CASE("Tuning and bone edits follow a leg that a second pair renames", "[sketch]")
{
    Character character = makeFigure(sketchOf(levelSpine, {horseLimbs[2]}));
    const NodeId leg = nodeNamed(character, "LeftLeg").id;
    findNode(character.mapping, leg)->posing.softness = 0.2;
    character.boneSettings[boneNamed(character, "LeftUpperLeg")].flags.hidden = true;
    valueOf(addBone(character, boneNamed(character, "LeftFoot"), frameBetween({0, 0.1, 0}, {0, 0.1, -0.2}), "Spur"));

    CHECK(drawLimbOn(character, horseLimbs[0]).empty());
    CHECK(hiddenBonesOf(character) == "LeftHindUpperLeg ");
    CHECK(nodeNamed(character, "LeftHindLeg").id == leg);
    CHECK(nodeNamed(character, "LeftHindLeg").posing.softness == 0.2);
    CHECK(character.skeleton[boneNamed(character, "Spur")].parent == boneNamed(character, "LeftHindFoot"));
    const Opened opened = valueOf(openProjectText(valueOf(projectText(character, "/a.rigw")), "/a.rigw"));
    CHECK(messagesOf(opened.warnings).empty());
    CHECK_THAT(eraseFrom(character, StrokeId{1}), Catch::Contains("a bone edit no longer applies"));
    CHECK(hiddenBonesOf(character).empty());
}

TEST_CASE("A new arm above a tuned one does not take its settings", "[sketch]")
{
    Character character = makeFigure(bipedSketch());
    character.boneSettings[boneNamed(character, "RightHand")].flags.hidden = true;
    const double height = jointAt(character, "RightHand").y();
    CHECK(drawLimbOn(character, {{0, 1.6}, {0.5, 1.9}}).empty());
    const std::string hand = hiddenBonesOf(character);
    CHECK(jointAt(character, hand.substr(0, hand.size() - 1)).y() == Approx(height));
    CHECK(eraseFrom(character, StrokeId{3}).empty());

    // Its own stroke takes the place of the mirror image.
    CHECK(drawLimbOn(character, {{0, 1.46}, {-0.5, 1.4}}).empty());
    CHECK(hiddenBonesOf(character) == "RightHand ");
}
