#include "core/body/body_rules.hpp"
#include "core/body/body_tree.hpp"
#include "core/body/default_physics.hpp"
#include "core/body/drop_test.hpp"
#include "core/body/joint_limits.hpp"
#include "core/body/physics_edits.hpp"
#include "core/character/shapes.hpp"
#include "core/mapping/detect/auto_map.hpp"
#include "resources/samples/samples.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/mapped_figure.hpp"

using namespace rigwright;
using namespace rigwright::test;
using Catch::Contains;

namespace {

double furthestApart(const ModelPose& a, const ModelPose& b)
{
    double furthest = 0;
    for (const BoneIndex bone : a.indices())
        furthest = std::max(furthest, (a[bone].translation() - b[bone].translation()).norm());
    return furthest;
}

ModelPose raised(const Character& character, double metres)
{
    ModelPose pose = restInCharacter(character);
    for (Affine& bone : pose)
        bone.pretranslate(Vec3(0, metres, 0));
    return pose;
}

/// The hips alone, as a body whose underside is level and 1 m above the floor.
struct Block {
    Character figure = mappedFigure();
    BoneIndex hips = boneNamed(figure, "Hips");
    PerBone<BonePhysics> all{figure.skeleton.size(), BonePhysics{.physicalized = false}};
    BonePhysics& physics = all[hips];
    ModelPose start = restInCharacter(figure);

    Block()
    {
        physics = {.shape = {ShapeType::Box, {0.3, 0.1, 0.3}}, .restitution = 0, .linearDamping = 0};
        start[hips] = toAffine({Vec3(0, 1.1, 0)});
    }
    Ragdoll make() const { return valueOf(Ragdoll::make(figure, all, start)); }
    Vec3 placeIn(const Ragdoll& ragdoll) const { return ragdoll.pose()[hips].translation(); }
};

} // namespace

TEST_CASE("A default ragdoll falls and comes to rest in one piece", "[ragdoll]")
{
    const int which = GENERATE(0, 1, 2, 3);
    CAPTURE(which);
    Character character = which == 0 ? sampleHuman() : sampleAnimal();
    autoMap(character);
    if (which >= 2)
        character = mappedFigure(1);
    if (which == 3)
        character.mapping = {};

    const DropReport drop = valueOf(runDropTest(character));

    CHECK(drop.bodies > 8);
    CHECK(drop.settleSeconds.value_or(dropSeconds) < 7);
    CHECK(drop.atEnd.separation < 0.002);
    CHECK(drop.atEnd.limitDegrees < 3);
    const auto heightAt = [&](double seconds) {
        const ModelPose pose = toModel(character.skeleton, sampleClip(character.skeleton, drop.clip, seconds),
                                       characterFromSource(character.space));
        Bounds bounds;
        for (const BoneIndex body : bodyTree(character, physicsOf(character)).bodies)
            bounds.extend(pose[body].translation());
        CHECK(bounds.min().y() > -0.02);
        return bounds.max().y();
    };
    CHECK(heightAt(dropSeconds) < 0.5 * heightAt(0));
}

TEST_CASE("Legs that the mapping lacks still get bodies", "[physics]")
{
    Character figure = mappedFigure();
    std::erase_if(figure.mapping.nodes, [](const MappingNode& node) { return node.type != NodeType::Pelvis; });

    const PerBone<BonePhysics> physics = physicsOf(figure);

    CHECK(physics[boneNamed(figure, "Shin_L")].physicalized);
    CHECK_FALSE(physics[boneNamed(figure, "Root")].physicalized);
}

TEST_CASE("A character in the wrong unit still falls and settles within the drop test", "[ragdoll]")
{
    Character figure = mappedFigure();
    figure.space.metresPerUnit = GENERATE(0.001, 100.0);

    const DropReport drop = valueOf(runDropTest(figure));

    CHECK(drop.settleSeconds.value() > 0.1);
    CHECK(drop.atEnd.separation < 0.002);
}

TEST_CASE("A human weighs what a human does with or without its skin", "[physics]")
{
    Character human = sampleHuman();
    autoMap(human);
    if (GENERATE(false, true))
        human.meshes.clear();

    const PerBone<BonePhysics> physics = physicsOf(human);

    CHECK(totalMass(human, physics) > 55);
    CHECK(totalMass(human, physics) < 95);
    const BodyTree tree = bodyTree(human, physics);
    for (const BoneIndex body : tree.bodies)
        if (const auto parent = tree.parents[body])
            CHECK(std::abs(std::log(massOf(human, physics[body]) / massOf(human, physics[*parent]))) < std::log(10));
}

TEST_CASE("With gravity off nothing moves even where bodies overlap", "[ragdoll]")
{
    const Character figure = mappedFigure(2);
    PerBone<BonePhysics> physics = physicsOf(figure);
    for (const char* thigh : {"Thigh_L", "Thigh_R"})
        physics[boneNamed(figure, thigh)].shape.halfExtents = Vec3::Constant(0.3);
    const ModelPose start = dropPose(figure, physics, restInCharacter(figure));
    Ragdoll ragdoll = valueOf(Ragdoll::make(figure, physics, start));

    ragdoll.setGravity(false);
    ragdoll.advance(2);

    CHECK(furthestApart(ragdoll.pose(), start) < 1e-9);
}

TEST_CASE("A ragdoll falls alike in centimetres and in metres", "[ragdoll]")
{
    const Character metres = mappedFigure(3);
    Character centimetres = metres;
    centimetres.space.metresPerUnit = 0.01;
    for (Bone& bone : centimetres.skeleton)
        bone.parentFromBone.translation *= 100;
    const auto fall = [](const Character& figure) {
        const PerBone<BonePhysics> physics = physicsOf(figure);
        Ragdoll ragdoll = valueOf(Ragdoll::make(figure, physics, dropPose(figure, physics, restInCharacter(figure))));
        ragdoll.advance(0.6);
        return ragdoll.pose();
    };

    CHECK(totalMass(centimetres, physicsOf(centimetres)) == Approx(totalMass(metres, physicsOf(metres))));
    CHECK(furthestApart(fall(metres), fall(centimetres)) < 1e-3);
}

TEST_CASE("A knee that is pulled on bends only the right way", "[ragdoll]")
{
    const Character figure = mappedFigure(GENERATE(0U, 4U));
    const double pull = GENERATE(-3.0, 3.0);
    const BoneIndex thigh = boneNamed(figure, "Thigh_L");
    const BoneIndex shin = boneNamed(figure, "Shin_L");
    const BoneIndex foot = boneNamed(figure, "Foot_L");
    PerBone<BonePhysics> physics = physicsOf(figure);
    for (const BoneIndex bone : physics.indices())
        physics[bone].physicalized = bone == thigh || bone == shin;
    physics[thigh].density *= 20;
    physics[thigh].linearDamping = physics[thigh].angularDamping = 1; // Which holds it still.
    const ModelPose start = raised(figure, 2);
    Ragdoll ragdoll = valueOf(Ragdoll::make(figure, physics, start));
    ragdoll.setGravity(false);

    ragdoll.grab(foot, start[foot].translation());
    ragdoll.dragTo(start[foot].translation() + Vec3(0.3, 1, pull));
    ragdoll.advance(0.5);

    const ModelPose pose = ragdoll.pose();
    const Vec3 upper = (pose[shin].translation() - pose[thigh].translation()).normalized();
    const Vec3 lower = (pose[foot].translation() - pose[shin].translation()).normalized();
    const Vec3 normal = pose[thigh].linear() * start[thigh].linear().inverse() * Vec3::UnitX();
    const double bend = toDegrees(std::atan2(upper.cross(lower).dot(normal), upper.dot(lower)));
    CHECK(std::abs(lower.dot(normal)) < 0.05);
    CHECK(bend > (pull < 0 ? 60 : -3));
    CHECK(bend < (pull < 0 ? 153 : 10));
}

TEST_CASE("Damping is the share of velocity lost a second", "[ragdoll]")
{
    Block block;
    block.physics.linearDamping = 0.5;
    Ragdoll ragdoll = block.make();
    ragdoll.setGravity(false);

    ragdoll.push(block.hips, block.placeIn(ragdoll), Vec3::UnitX());
    ragdoll.advance(1);

    CHECK(block.placeIn(ragdoll).x() == Approx(0.5 / std::log(2)).epsilon(0.01));
}

TEST_CASE("Restitution sets how high a body bounces", "[ragdoll]")
{
    Block ball;
    ball.physics.shape = {ShapeType::Sphere, Vec3::Constant(0.1)};
    const double restitution = ball.physics.restitution = GENERATE(0.0, 0.7);
    Ragdoll ragdoll = ball.make();
    const double fallSeconds = std::sqrt(2 / 9.81);

    ragdoll.advance(fallSeconds * (1 + restitution) + 0.02);

    CHECK(ball.placeIn(ragdoll).y() - 0.1 == Approx(restitution * restitution).margin(0.05));
}

TEST_CASE("Friction sets how far a body slides", "[ragdoll]")
{
    Block block;
    const double friction = block.physics.friction = GENERATE(0.2, 0.6);
    Ragdoll ragdoll = block.make();
    ragdoll.advance(2);
    REQUIRE(ragdoll.settledAt());
    const Vec3 from = block.placeIn(ragdoll);

    ragdoll.push(block.hips, from, 2 * Vec3::UnitX());
    ragdoll.advance(2);

    CHECK((block.placeIn(ragdoll) - from).x() == Approx(4 / (2 * friction * 9.81)).epsilon(0.1));
}

TEST_CASE("Limits that Bullet cannot simulate are clamped and reported", "[ragdoll]")
{
    Character figure = mappedFigure();
    BonePhysics& arm = BodyFit(figure).ownPhysics(figure, boneNamed(figure, "Arm_L"));
    setLimits(arm, {{-360, -120, -200}, {360, 30, 10}});

    CHECK(simulatedLimits(limitsOf(arm)) == JointLimits{{-360, -85, -175}, {360, 30, 10}});
    CHECK_THAT(messagesOf(bodyProblems(figure)), Contains("Arm_L") && Contains("Y to ±85° and Z to ±175°"));
}

TEST_CASE("A ragdoll with no bodies is refused", "[ragdoll]")
{
    Block block;
    block.physics.physicalized = false;

    CHECK_THAT(errorOf(Ragdoll::make(block.figure, block.all, block.start)), Contains("no bone is physicalized"));
}

TEST_CASE("Default feet lie flat, the head is upright, and no shape is under the ground", "[physics]")
{
    Character human = sampleHuman();
    autoMap(human);
    const PerBone<BonePhysics> physics = physicsOf(human);
    const auto shapeOf = [&](BoneIndex bone) {
        return place(physics[bone].shape, restInCharacter(human)[bone], human.space.metresPerUnit);
    };

    for (const char* name : {"LeftFoot", "Head"})
        CHECK((shapeOf(boneNamed(human, name)).rotation.conjugate() * Vec3::UnitY()).cwiseAbs().maxCoeff() ==
              Approx(1));
    const PlacedShape foot = shapeOf(boneNamed(human, "LeftFoot"));
    CHECK(foot.centre.y() - reachAlong(foot, Vec3::UnitY()) < 0.005);
    CHECK(foot.centre.z() - reachAlong(foot, Vec3::UnitZ()) <
          restInCharacter(human)[boneNamed(human, "LeftFoot")].translation().z() - 0.02);
    for (const BoneIndex body : bodyTree(human, physics).bodies)
        CHECK(shapeOf(body).centre.y() - reachAlong(shapeOf(body), Vec3::UnitY()) > -1e-9);
}

TEST_CASE("A typed total mass is shared out, among edited bodies too", "[physics]")
{
    Character human = sampleHuman();
    autoMap(human);
    const BoneIndex head = boneNamed(human, "Head");
    BodyFit(human).ownPhysics(human, head).density *= 2;
    const double share = massOf(human, physicsOf(human)[head]) / totalMass(human, physicsOf(human));

    REQUIRE(setTotalMass(human, BodyFit(human), 120));

    CHECK(totalMass(human, physicsOf(human)) == Approx(120));
    CHECK(massOf(human, physicsOf(human)[head]) == Approx(120 * share));
    CHECK_FALSE(setTotalMass(human, BodyFit(human), 0));
}
