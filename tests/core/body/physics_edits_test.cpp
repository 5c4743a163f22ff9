#include "core/body/default_physics.hpp"
#include "core/body/joint_limits.hpp"
#include "core/body/physics_edits.hpp"
#include "core/character/shapes.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/mapped_figure.hpp"

using namespace rigwright;
using namespace rigwright::test;
using Catch::Contains;

namespace {

PlacedShape placed(const Character& character, const char* name)
{
    const BoneIndex bone = boneNamed(character, name);
    return place(physicsOf(character)[bone].shape, restInCharacter(character)[bone], character.space.metresPerUnit);
}

/// Off the bone and askew, so that a wrong axis shows.
BonePhysics& skewArm(Character& figure)
{
    BonePhysics& arm = BodyFit(figure).ownPhysics(figure, boneNamed(figure, "Arm_L"));
    arm.shape = {ShapeType::Box, {0.01, 0.02, 0.03}, {0.1, 0.2, 0.3}, rotationAbout(Vec3(1, 2, 2) / 3, 0.7)};
    arm.friction = 0.25;
    setLimits(arm, {{-1, -2, -3}, {10, 20, 30}});
    return arm;
}

} // namespace

TEST_CASE("Each kind of shape has its textbook volume and is hit on its surface", "[shapes]")
{
    constexpr double pi = std::numbers::pi;
    const auto [type, volume, length] =
        GENERATE_COPY(table<ShapeType, double, double>({{ShapeType::Box, 48, 3},
                                                        {ShapeType::Cylinder, 6 * pi, 3},
                                                        {ShapeType::Capsule, 16 * pi / 3, 3},
                                                        {ShapeType::Sphere, 4 * pi / 3, 1}}));
    const BoneShape shape{type, {1, 2, 3}};
    const PlacedShape solid = place(shape, Affine::Identity(), 1);

    CHECK(volumeOf(shape) == Approx(volume));
    CHECK(reachAlong(solid, Vec3::UnitZ()) == Approx(length));
    CHECK(hitDistance(solid, {0, 0, 10}, -Vec3::UnitZ()).value() == Approx(10 - length));
    CHECK_FALSE(hitDistance(solid, {1.1, 0, 10}, -Vec3::UnitZ()));
}

TEST_CASE("Resizing keeps the mass or the density as Use Mass says", "[physics]")
{
    const Character figure = mappedFigure();
    BonePhysics physics{.shape = {ShapeType::Box, Vec3::Constant(0.05)}, .useMass = GENERATE(false, true)};
    REQUIRE(setMass(figure, physics, 2));
    CHECK(physics.density == Approx(2000));

    reshape(physics, {ShapeType::Box, {0.1, 0.05, 0.05}});

    CHECK(massOf(figure, physics) == Approx(physics.useMass ? 2 : 4));
}

TEST_CASE("Mirroring gives the right side the left's image whatever the bones' axes", "[physics]")
{
    Character figure = mappedFigure(GENERATE(0U, 1U, 2U));
    skewArm(figure);
    const BoneIndex right = boneNamed(figure, "Arm_R");

    REQUIRE(mirrorLeftToRight(figure, BodyFit(figure), BodyLayer::Physics, std::array{right}));

    const Vec3 flip(-1, 1, 1);
    CHECK(placed(figure, "Arm_R").centre.isApprox(placed(figure, "Arm_L").centre.cwiseProduct(flip)));
    const Vec3 any = Vec3(2, 3, 6) / 7;
    CHECK(reachAlong(placed(figure, "Arm_R"), any.cwiseProduct(flip)) ==
          Approx(reachAlong(placed(figure, "Arm_L"), any)));
    CHECK(limitsOf(physicsOf(figure)[right]) == JointLimits{{-1, -20, -30}, {10, 2, 3}});
    CHECK_THAT(
        errorOf(mirrorLeftToRight(figure, BodyFit(figure), BodyLayer::Physics, std::array{boneNamed(figure, "Head")})),
        Contains("twin"));
}

TEST_CASE("Loaded physics keeps its place on a rig with other axes and another unit", "[physics]")
{
    Character donor = mappedFigure(1);
    skewArm(donor);
    Character figure = mappedFigure(2);
    figure.space.metresPerUnit = 0.01;
    for (Bone& bone : figure.skeleton)
        bone.parentFromBone.translation *= 100;

    REQUIRE(copyPhysics(figure, donor, matchById(figure, donor)));

    CHECK(placed(figure, "Arm_L").centre.isApprox(placed(donor, "Arm_L").centre));
    CHECK(placed(figure, "Arm_L").halfExtents.isApprox(Vec3(0.01, 0.02, 0.03)));
    CHECK(physicsOf(figure)[boneNamed(figure, "Arm_L")].friction == 0.25);
    CHECK_FALSE(copyPhysics(figure, donor, BoneMap(figure.skeleton.size())));
}

TEST_CASE("Reset Joint Limits leaves the shapes alone", "[physics]")
{
    Character figure = mappedFigure();
    const BonePhysics& arm = skewArm(figure);
    const BoneShape shape = arm.shape;

    resetJointLimits(figure, BodyFit(figure));

    CHECK(arm.shape == shape);
    CHECK(arm.upperLimitDegrees == Vec3(70, 50, 30));
}

TEST_CASE("The range of motion is measured about the joint's own axes", "[physics]")
{
    Character figure = mappedFigure(GENERATE(0U, 5U));
    const BoneIndex shin = boneNamed(figure, "Shin_L");
    CHECK_THAT(errorOf(rangeOfMotion(figure, physicsOf(figure))), Contains("no clips"));
    const Vec3 leftInShin = restInCharacter(figure)[shin].linear().inverse() * Vec3::UnitX();
    const auto bent = [&](double degrees) -> Quatf {
        return (figure.skeleton[shin].parentFromBone.rotation * rotationAbout(leftInShin, toRadians(degrees)))
            .cast<float>();
    };
    const KeyedMotion motion{.tracks = {{.rotation = {.times = {0, 1}, .values = {bent(-10), bent(60)}}}}};
    figure.clips.add({"Kick", 1, std::make_shared<const Motion>(motion), {shin}});

    const auto ranges = valueOf(rangeOfMotion(figure, physicsOf(figure)));

    CHECK(ranges[shin].value().lowerDegrees.isApprox(Vec3(-10, 0, 0), 1e-4));
    CHECK(ranges[shin].value().upperDegrees.isApprox(Vec3(60, 0, 0), 1e-4));
    CHECK(ranges[boneNamed(figure, "Foot_L")].value().upperDegrees.isZero(1e-3));
}

TEST_CASE("A display box fits the vertices of its bone along the IK plane", "[display]")
{
    Character figure = mappedFigure(GENERATE(0U, 1U));
    const BoneIndex shin = boneNamed(figure, "Shin_L");
    const JointFrame frame = jointFrames(figure)[shin];
    Geometry geometry{.triangles = {{0, 1, 2}}, .influences = std::vector<Influence>(3, {0, 1})};
    for (const Vec3& inJoint : {Vec3(-0.02, 0, 0.1), Vec3(0.06, 0.1, 0.1), Vec3(0, 0.1, 0.4)})
        geometry.positions.emplace_back((frame.originInSource + frame.sourceFromJoint * inJoint).cast<float>());
    figure.meshes.push_back(
        {"Guard", std::make_shared<const Geometry>(geometry), {{shin, restInCharacter(figure)[shin].inverse()}}});

    const DisplayShape display = BodyFit(figure).defaultDisplay()[shin];

    const PlacedShape box = place(display.shape, restInCharacter(figure)[shin], 1);
    CHECK(box.halfExtents.isApprox(Vec3(0.04, 0.05, 0.15), 1e-5));
    CHECK(frame.toJoint(box.centre).isApprox(Vec3(0.02, 0.05, 0.25), 1e-5));
    CHECK((box.rotation * Vec3::UnitX()).isApprox(Vec3::UnitX()));
}

TEST_CASE("A bone's colour blends with the entity's by the weight", "[display]")
{
    const BodySettings body{.entityRgb = 0x0000C8, .displayColourWeight = 0.25};

    CHECK(displayRgb(body, {}) == 0x0000C8);
    CHECK(displayRgb(body, {.rgb = 0xC80000}) == 0x320096);
}
