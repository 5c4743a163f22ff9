#include "core/math/aim.hpp"

#include <cmath>

namespace rigwright {

AimAxes aimAxesFor(const Vec3& direction)
{
    const Vec3 along = directionOr(direction, Vec3::UnitZ());
    const bool alongY = std::abs(along.y()) >= along.cwiseAbs().maxCoeff();
    return {along, rejectFrom(alongY ? Vec3::UnitZ() : Vec3::UnitY(), along).normalized()};
}

Quat aimRotation(RollMethod method, const AimAxes& axes, const Vec3& direction, const Quat& previous)
{
    const Vec3 aim = directionOr(direction, previous * axes.along);
    const Quat leastRoll = swingBetween(previous * axes.along, aim, previous * axes.rollHandle) * previous;
    constexpr double undefined = 1e-7;
    if (method == RollMethod::ZSingularity && (aim + axes.along).norm() > undefined)
        return rotationBetween(axes.along, aim);
    const Vec3 upright = rejectFrom(axes.rollHandle, aim);
    if (method == RollMethod::YPoles && upright.norm() > undefined)
        return swingBetween(leastRoll * axes.rollHandle, upright, aim) * leastRoll;
    return leastRoll;
}

Quat swingBetween(const Vec3& from, const Vec3& to, const Vec3& preferredAxis)
{
    const Vec3 a = directionOr(from, Vec3::Zero());
    const Vec3 b = directionOr(to, Vec3::Zero());
    if (a.isZero() || (a + b).norm() > 1e-8)
        return rotationBetween(a, b);
    return rotationAbout(directionOr(rejectFrom(preferredAxis, a), a.unitOrthogonal()), std::numbers::pi);
}

} // namespace rigwright
