#include "core/math/euler.hpp"
#include "core/math/swing_twist.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/random.hpp"

using namespace rigwright;

namespace {

Quat about(int axis, double degrees)
{
    return rotationAbout(Vec3::Unit(axis), toRadians(degrees));
}

} // namespace

TEST_CASE("Euler angles give the rotation back and stay within their order's ranges", "[euler][property]")
{
    std::mt19937 random(1);
    std::vector rotations{about(0, 180), about(1, 180), about(0, 90) * about(2, 40), about(1, -90) * about(2, 40)};
    std::generate_n(std::back_inserter(rotations), 2000, [&] { return test::randomRotation(random); });
    for (const Quat& rotation : rotations) {
        for (const EulerOrder order : enumValues<EulerOrder>()) {
            const Vec3 degrees = toEulerDegrees(rotation, order);
            REQUIRE(fromEulerDegrees(degrees, order).angularDistance(rotation) < 1e-7);
            REQUIRE(degrees.cwiseAbs().maxCoeff() <= 180);
        }
        REQUIRE(std::abs(toEulerDegrees(rotation, EulerOrder::YXZ).y()) <= 90);
        REQUIRE(std::abs(toEulerDegrees(rotation, EulerOrder::XYZ).x()) <= 90);
    }
}

TEST_CASE("The automatic order gives the full turn to whichever of X and Y turns more", "[euler]")
{
    CHECK(toEulerDegrees(about(0, 150) * about(2, -170), EulerOrder::Automatic).isApprox(Vec3(150, 0, -170)));
    CHECK(toEulerDegrees(about(1, 150) * about(2, -170), EulerOrder::Automatic).isApprox(Vec3(0, 150, -170)));
    CHECK(toEulerDegrees(about(1, 150), EulerOrder::YXZ).cwiseAbs().isApprox(Vec3(180, 30, 180)));
}

TEST_CASE("Twist is found under any swing and for either sign of the quaternion", "[twist]")
{
    const Quat rotation = about(0, 70) * about(2, -130);
    for (const Quat& same : {rotation, Quat(-rotation.coeffs())}) {
        CHECK(toDegrees(twistAbout(same, Vec3::UnitZ()).trusted()) == Approx(-130));
        CHECK(swingOf(same, Vec3::UnitZ()).angularDistance(about(0, 70)) < 1e-9);
    }
    CHECK(twistAbout(about(0, 180) * about(2, 50), Vec3::UnitZ()).trusted() == 0);
    CHECK(toDegrees(unwind(toRadians(-170), toRadians(530))) == Approx(550));
}
