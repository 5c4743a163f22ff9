#include "core/math/euler.hpp"

#include "core/math/swing_twist.hpp"

#include <cmath>

namespace rigwright {
namespace {

EulerOrder resolve(EulerOrder order, double aboutX, double aboutY)
{
    if (order != EulerOrder::Automatic)
        return order;
    return std::abs(aboutX) >= std::abs(aboutY) ? EulerOrder::YXZ : EulerOrder::XYZ;
}

} // namespace

Vec3 toEulerDegrees(const Quat& rotation, EulerOrder order)
{
    const Quat swing = swingOf(rotation, Vec3::UnitZ());
    const Mat3 m = rotation.toRotationMatrix();
    const Vec3 aim = m.col(2);
    constexpr double locked = 1e-9;
    Vec3 radians;
    if (resolve(order, swing.x(), swing.y()) == EulerOrder::YXZ) {
        const double level = std::hypot(aim.y(), aim.z());
        radians.y() = std::atan2(aim.x(), level);
        radians.x() = level > locked ? std::atan2(-aim.y(), aim.z()) : std::atan2(m(2, 1), m(1, 1));
        radians.z() = level > locked ? std::atan2(-m(0, 1), m(0, 0)) : 0;
    } else {
        const double level = std::hypot(aim.x(), aim.z());
        radians.x() = std::atan2(-aim.y(), level);
        radians.y() = level > locked ? std::atan2(aim.x(), aim.z()) : std::atan2(-m(2, 0), m(0, 0));
        radians.z() = level > locked ? std::atan2(m(1, 0), m(1, 1)) : 0;
    }
    return radians * toDegrees(1);
}

Quat fromEulerDegrees(const Vec3& degrees, EulerOrder order)
{
    const auto about = [&](int axis) { return rotationAbout(Vec3::Unit(axis), toRadians(degrees[axis])); };
    const bool yFirst = resolve(order, degrees.x(), degrees.y()) == EulerOrder::YXZ;
    return (yFirst ? about(0) * about(1) : about(1) * about(0)) * about(2);
}

} // namespace rigwright
