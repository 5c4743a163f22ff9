#include "core/math/vector.hpp"

#include <cmath>

namespace rigwright {

Vec3 directionOr(const Vec3& vector, const Vec3& fallback)
{
    const double length = vector.norm();
    return length > 1e-12 ? Vec3(vector / length) : fallback;
}

double angleBetween(const Vec3& a, const Vec3& b)
{
    const double sine = a.cross(b).norm();
    const double cosine = a.dot(b);
    return sine == 0 && cosine == 0 ? 0 : std::atan2(sine, cosine); // atan2(0, -0) would be pi.
}

Vec3 rejectFrom(const Vec3& vector, const Vec3& unitAxis)
{
    return vector - unitAxis * unitAxis.dot(vector);
}

Quat rotationBetween(const Vec3& from, const Vec3& to)
{
    const Vec3 a = directionOr(from, Vec3::Zero());
    const Vec3 b = directionOr(to, Vec3::Zero());
    if (a.isZero() || b.isZero())
        return Quat::Identity();
    return rotationAbout(directionOr(a.cross(b), a.unitOrthogonal()), angleBetween(a, b));
}

Quat rotationAbout(const Vec3& unitAxis, double radians)
{
    return Quat(Eigen::AngleAxisd(radians, unitAxis));
}

} // namespace rigwright
