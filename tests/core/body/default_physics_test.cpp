#include "core/body/default_physics.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/mapped_figure.hpp"

using namespace rigwright;
using namespace rigwright::test;

TEST_CASE("A default capsule runs from its joint to the next IK joint", "[physics]")
{
    const Character figure = mappedFigure(GENERATE(0U, 1U));
    const BoneIndex arm = boneNamed(figure, "Arm_L");
    const Affine modelFromArm = restInCharacter(figure)[arm];

    const PerBone<BonePhysics> physics = defaultPhysics(figure);

    const BoneShape& shape = physics[arm].shape;
    const Vec3 half = shape.boneFromShape * Vec3(0, 0, shape.halfExtents.z());
    CHECK((modelFromArm * (shape.centreInBone - half)).isApprox(Vec3(0.2, 1.48, 0)));
    CHECK((modelFromArm * (shape.centreInBone + half)).isApprox(Vec3(0.46, 1.48, -0.1)));
    CHECK(shape.halfExtents.x() == Approx(0.3 * shape.halfExtents.z()));
    CHECK(physics[arm].physicalized);
    for (const char* name : {"Root", "Twist_L", "Thumb_L"})
        CHECK_FALSE(physics[boneNamed(figure, name)].physicalized);
}

TEST_CASE("A knee is by default a hinge that goes no further than straight", "[physics]")
{
    const Character figure = mappedFigure();
    const BoneIndex shin = boneNamed(figure, "Shin_R");
    const double restBend = toDegrees(std::atan(0.15 / 0.45) + std::atan(0.15 / 0.42));

    const BonePhysics knee = physicsOf(figure)[shin];

    CHECK(knee.lowerLimitDegrees.isApprox(Vec3(-restBend, 0, 0)));
    CHECK(knee.upperLimitDegrees.isApprox(Vec3(150 - restBend, 0, 0)));
    CHECK(
        (restInCharacter(figure)[shin].linear() * (knee.shape.boneFromShape * Vec3::UnitX())).isApprox(Vec3::UnitX()));
}
