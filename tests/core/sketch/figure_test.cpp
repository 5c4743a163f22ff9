#include "core/body/drop_test.hpp"
#include "core/character/skinning.hpp"
#include "core/mapping/ik_plane.hpp"
#include "core/project/validate.hpp"
#include "core/sketch/figure.hpp"
#include "core/sketch/sketch_edits.hpp"
#include "tests/core/sketch/sketches.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/mapped_figure.hpp"

#include <random>

using namespace rigwright;
using namespace rigwright::sketch;
using namespace rigwright::test;

namespace {

/// The share of the left arm that lies above its elbow.
double elbowShare(const Polyline& arm)
{
    const Character figure = makeFigure(sketchOf(spineDrawnDownward, {arm}));
    const double upper = (jointAt(figure, "LeftForearm") - jointAt(figure, "LeftUpperArm")).norm();
    return upper / (upper + (jointAt(figure, "LeftHand") - jointAt(figure, "LeftForearm")).norm());
}

/// As a hand that starts slowly would draw it.
Polyline byHand(const Polyline& line, int points, unsigned seed)
{
    std::mt19937 random(seed);
    std::uniform_real_distribution<double> tremor(-0.004, 0.004);
    Polyline drawn;
    for (int i = 0; i <= points; ++i)
        drawn.emplace_back(pointAt(line, std::pow(static_cast<double>(i) / points, 2)) +
                           Vec2(tremor(random), tremor(random)));
    return drawn;
}

Bounds skinOf(const Character& character, std::string_view bone)
{
    const Geometry& geometry = *character.meshes.at(0).geometry;
    Bounds box;
    for (std::size_t vertex = 0; vertex < geometry.positions.size(); ++vertex)
        if (geometry.influencesOf(vertex).front().joint == toSize(boneNamed(character, bone)))
            box.extend(geometry.positions[vertex].cast<double>());
    return box;
}

} // namespace

TEST_CASE("A spine, an arm and a leg give one symmetric biped, whichever way each is drawn", "[sketch]")
{
    const unsigned turned = GENERATE(range(0U, 8U));
    const auto way = [&](const Polyline& line, unsigned bit) { return (turned & bit) != 0 ? reversed(line) : line; };
    const Sketch drawn = sketchOf(way(spineDrawnDownward, 1), {way(armDrawnInward, 2), way(straightLeg, 4)});
    CHECK(drawn.strokes[0].points == reversed(spineDrawnDownward));
    CHECK(drawn.strokes[1].points == reversed(armDrawnInward));
    CHECK(drawn.strokes[2].points == straightLeg);

    const Character biped = makeFigure(drawn);
    CHECK(messagesOf(validate(biped)).empty());
    CHECK(limbNames(biped) == "Head LeftArm LeftLeg RightArm RightLeg");
    CHECK(chainNames(biped, nodeNamed(biped, "RightLeg").extension) == "RightUpperLeg RightLowerLeg RightFoot");
    CHECK(asymmetryOf(biped) < 1e-9);
    CHECK(jointAt(biped, "LeftHand").x() > 0.5);
    CHECK(jointAt(biped, "Head").y() > jointAt(biped, "LeftUpperArm").y());
    CHECK(skinOf(biped, "LeftToes").min().y() == Approx(0).margin(0.005));
    // A knee that points forward, under a thigh that points down, turns about the character's left.
    CHECK(normalInModel(*nodeNamed(biped, "RightLeg").extension, restInCharacter(biped)).x() > 0.99);
}

TEST_CASE("A limb's side is where most of its length lies, beside a leaning spine", "[sketch]")
{
    // Many points on the sheet's right, and then one long line to the left.
    Polyline arm = byHand({{0.01, 1.5}, {0.12, 1.45}}, 200, 1);
    arm.emplace_back(-0.5, 1.2);
    CHECK(read(sketchOf(spineDrawnDownward, {arm})).limbs.at(0).side == Side::Right);

    // It lies right of the pelvis on the sheet, but left of the spine.
    const Sketch leaning = sketchOf({{0, 0.9}, {0.4, 1.6}}, {{{0.35, 1.5}, {0.05, 1.45}}, straightLeg});
    CHECK(read(leaning).limbs.at(0).side == Side::Right);
    CHECK(asymmetryOf(makeFigure(leaning)) < 1e-9);
}

TEST_CASE("A limb is a leg or an arm by the end of the spine that it starts nearer", "[sketch]")
{
    const Reading reading = read(sketchOf(spineDrawnDownward, {{{0, 1.33}, {0.5, 1.8}}, {{0, 1.37}, {0.3, 0.3}}}));
    CHECK(reading.limbs.at(0).kind == LimbKind::Leg);
    CHECK(reading.limbs.at(1).kind == LimbKind::Arm);
}

TEST_CASE("Drawing the other side replaces the mirror image", "[sketch]")
{
    Sketch drawn = bipedSketch();
    CHECK(read(drawn).limbs.at(0).isMirrored());
    valueOf(drawStroke(drawn, StrokeKind::Limb, {{0, 1.46}, {-0.4, 1.9}}));
    CHECK_FALSE(read(drawn).limbs.at(0).isMirrored());
    const Character waving = makeFigure(drawn);
    CHECK(countLimbs(waving, LimbKind::Arm) == 2);
    CHECK(jointAt(waving, "RightHand").y() - jointAt(waving, "LeftHand").y() == Approx(0.8));
}

TEST_CASE("One stroke from hand to hand is two arms", "[sketch]")
{
    const Sketch drawn = sketchOf(spineDrawnDownward, {{{-0.6, 1.3}, {0, 1.5}, {0.6, 1.3}}});
    REQUIRE(drawn.strokes.size() == 3);
    CHECK(asymmetryOf(makeFigure(drawn)) < 1e-3);
}

TEST_CASE("The elbow is at the sharpest bend or halfway, at any drawing speed", "[sketch]")
{
    const int points = GENERATE(60, 2000);
    const unsigned seed = GENERATE(range(0U, 5U));
    CHECK(elbowShare(byHand({{0, 1.5}, {0.7, 1.3}}, points, seed)) == Approx(0.5).margin(0.02));
    CHECK(elbowShare(byHand({{0, 1.5}, {0.3, 1.5}, {0.72, 0.94}}, points, seed)) == Approx(0.3).margin(0.03));
    // A gentle bend, and then a sharp one.
    CHECK(elbowShare(byHand({{0, 1.5}, {0.35, 1.5}, {0.68, 1.38}, {0.68, 1.08}}, points, seed)) ==
          Approx(0.7).margin(0.03));
}

TEST_CASE("A winged horse has six legs and two wings, facing either way", "[sketch]")
{
    const double facing = GENERATE(1.0, -1.0);
    const auto faced = [&](Polyline line) {
        for (Vec2& point : line)
            point.x() *= facing;
        return line;
    };
    std::vector<Polyline> limbs;
    std::ranges::transform(horseLimbs, std::back_inserter(limbs), faced);
    const Character horse = makeFigure(sketchOf(levelSpine, limbs));
    CHECK(messagesOf(validate(horse)).empty());
    CHECK(limbNames(horse) == "Head LeftFrontLeg LeftHindLeg LeftMiddleLeg LeftWing RightFrontLeg RightHindLeg "
                              "RightMiddleLeg RightWing Tail");
    CHECK(asymmetryOf(horse) < 1e-9);
    CHECK(jointAt(horse, "Head").z() > jointAt(horse, "LeftFrontFoot").z());
    CHECK(jointAt(horse, "LeftWingTip").x() > 0.5);
    for (const char* toes : {"LeftFrontToes", "RightMiddleToes", "LeftHindToes"})
        CHECK(skinOf(horse, toes).min().y() == Approx(0).margin(0.005));
}

TEST_CASE("Only a level spine can be flipped, and it stays so", "[sketch]")
{
    Sketch drawn = sketchOf(levelSpine, horseLimbs);
    REQUIRE(flipSpine(drawn));
    storeAsRead(drawn);
    CHECK(read(drawn).spine->points == reversed(levelSpine));
    Sketch upright = bipedSketch();
    CHECK_FALSE(flipSpine(upright));
}

TEST_CASE("Strokes that cannot be used are refused with a hint", "[sketch]")
{
    Sketch drawn;
    CHECK(errorOf(drawStroke(drawn, StrokeKind::Limb, straightLeg)) == "draw the spine first");
    CHECK_THAT(errorOf(drawStroke(drawn, StrokeKind::Spine, {{0, 1}})), Catch::Contains("too short"));
    CHECK(drawn.strokes.empty());
    drawn = bipedSketch();
    CHECK_THAT(errorOf(drawStroke(drawn, StrokeKind::Limb, {{0, 1}, {0.02, 1}})), Catch::Contains("too short"));
    CHECK_THAT(errorOf(drawStroke(drawn, StrokeKind::Limb, {{2, 1}, {3, 1}})), Catch::Contains("too far"));
    CHECK(drawn == bipedSketch());
}

TEST_CASE("Flat bones size their parts of the body, and a new one replaces the old", "[sketch]")
{
    Sketch drawn = bipedSketch();
    valueOf(drawStroke(drawn, StrokeKind::FlatBone, ovalAt({0, 1.35}, {0.4, 0.2})));
    valueOf(drawStroke(drawn, StrokeKind::FlatBone, ovalAt({0, 1.35}, {0.3, 0.2})));
    valueOf(drawStroke(drawn, StrokeKind::FlatBone, ovalAt({0, 1.8}, {0.2, 0.22})));
    valueOf(drawStroke(drawn, StrokeKind::FlatBone, ovalAt({0, 0.98}, {0.1, 0.08})));
    CHECK(drawn.strokes.size() == 6);
    const Character figure = makeFigure(drawn);
    CHECK(skinOf(figure, "Chest").max().x() == Approx(0.3).epsilon(0.08));
    CHECK(skinOf(figure, "Head").max().x() == Approx(0.2).epsilon(0.08));
    CHECK(skinOf(figure, "Head").max().y() == Approx(2.02).margin(0.03));
    CHECK(skinOf(figure, "Hips").min().z() == Approx(-0.1).margin(0.035));
}

TEST_CASE("A stroke in the side view gives its depth to the limb of like height", "[sketch]")
{
    Sketch drawn = bipedSketch();
    CHECK(valueOf(drawDepth(drawn, StrokeKind::Limb, {{0.1, 0.08}, {0.35, 0.6}, {0.1, 0.95}})) == drawn.strokes[2].id);
    const Character figure = makeFigure(drawn);
    const Vec3 thigh = jointAt(figure, "RightLowerLeg") - jointAt(figure, "RightUpperLeg");
    CHECK(thigh.z() == Approx(0.25));
    CHECK(thigh.y() == Approx(-0.35));
    CHECK(jointAt(figure, "RightFoot").z() == Approx(0).margin(1e-9));
}

TEST_CASE("Drawing in the tab of another rig leaves that rig alone", "[sketch]")
{
    Character rig = mappedFigure();
    valueOf(editSketch(rig, [](Sketch& edited) {
        edited = bipedSketch();
        return Status();
    }));
    CHECK(rig.sketch->strokes.size() == 3);
    rig.sketch = {};
    CHECK(rig == mappedFigure());
}

TEST_CASE("An empty sketch is a sound character that cannot be exported", "[sketch]")
{
    const Character empty = makeFigure({});
    CHECK(checkIntegrity(empty));
    CHECK(hasErrors(validate(empty)));
    CHECK(messagesOf(validate(empty)) == "sketch: draw a spine to make the figure\n");
}

TEST_CASE("Sketched ragdolls come to rest", "[sketch]")
{
    const Character figure = makeFigure(GENERATE(bipedSketch(), sketchOf(levelSpine, horseLimbs)));
    const DropReport drop = valueOf(runDropTest(figure));
    CHECK(drop.settleSeconds.has_value());
}

TEST_CASE("Any strokes at all make a sound figure with a sound skin", "[sketch][property]")
{
    const unsigned seed = GENERATE(range(0U, 200U));
    CAPTURE(seed);
    std::mt19937 random(seed);
    // A coarse grid, so that points coincide and lines are parallel.
    const auto coordinate = [&] { return 0.25 * static_cast<double>(random() % 5); };
    const auto line = [&] {
        Polyline points(2 + random() % 3);
        std::ranges::generate(points, [&] { return Vec2(coordinate(), coordinate()); });
        return points;
    };
    Sketch drawn;
    for (std::uint32_t id = 0; id < 7; ++id) {
        Stroke stroke{StrokeId{id}, static_cast<StrokeKind>(std::min(id, 2U)), line()};
        if (random() % 3 == 0)
            stroke.depth = line();
        if (random() % 2 == 0)
            stroke.limbKind = static_cast<LimbKind>(random() % 6);
        if (random() % 3 == 0)
            stroke.side = static_cast<Side>(random() % 3);
        drawn.strokes.push_back(stroke);
    }
    const Character figure = makeFigure(drawn);
    REQUIRE(errorOf(checkIntegrity(figure)) == "no error");
    for (const Mesh& mesh : figure.meshes) {
        const std::vector<Vec3> skinned = skinnedPositions(mesh, restInCharacter(figure), Affine::Identity());
        std::size_t strays = 0;
        for (std::size_t i = 0; i < skinned.size(); ++i)
            strays += (skinned[i] - mesh.geometry->positions[i].cast<double>()).norm() < 1e-5 ? 0 : 1;
        CHECK(strays == 0);
    }
}
