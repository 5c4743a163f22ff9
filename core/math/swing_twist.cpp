#include "core/math/swing_twist.hpp"

#include <algorithm>
#include <cmath>

namespace rigwright {

Twist twistAbout(const Quat& rotation, const Vec3& unitAxis)
{
    const double sine = rotation.vec().dot(unitAxis);
    const double size = std::hypot(sine, rotation.w()); // The cosine of half the swing.
    if (size < 1e-9)
        return {.trust = 0};
    const double swing = 2 * std::acos(std::min(size, 1.0));
    return {.radians = unwind(2 * std::atan2(sine, rotation.w()), 0),
            .trust = 1 - smoothStep(toRadians(155), toRadians(175), swing)};
}

Quat swingOf(const Quat& rotation, const Vec3& unitAxis)
{
    return rotation * rotationAbout(unitAxis, -twistAbout(rotation, unitAxis).radians);
}

double unwind(double radians, double reference)
{
    return reference + std::remainder(radians - reference, 2 * std::numbers::pi);
}

Quat fromRotationVector(const Vec3& vector)
{
    return rotationAbout(directionOr(vector, Vec3::UnitX()), vector.norm());
}

Vec3 toRotationVector(const Quat& rotation)
{
    const Eigen::AngleAxisd turn(rotation);
    return turn.axis() * turn.angle();
}

double smoothStep(double from, double to, double value)
{
    const double share = std::clamp((value - from) / (to - from), 0.0, 1.0);
    return share * share * (3 - 2 * share);
}

} // namespace rigwright
