#include "core/character/shapes.hpp"

#include "core/math/transform.hpp"

#include <algorithm>
#include <cmath>

namespace rigwright {

double distanceTo(const PlacedShape& shape, const Vec3& pointInShape)
{
    const Vec3& half = shape.halfExtents;
    const Vec3 point = pointInShape.cwiseAbs();
    const double across = point.head<2>().norm();
    if (shape.type == ShapeType::Box)
        return (point - half).cwiseMax(0).norm();
    if (shape.type == ShapeType::Cylinder)
        return std::hypot(std::max(across - half.x(), 0.0), std::max(point.z() - half.z(), 0.0));
    return std::max(std::hypot(across, std::max(point.z() - (half.z() - half.x()), 0.0)) - half.x(), 0.0);
}

Vec3 outerHalfExtents(const BoneShape& shape)
{
    Vec3 half = shape.halfExtents;
    if (shape.type != ShapeType::Box)
        half.y() = half.x();
    if (shape.type == ShapeType::Sphere || (shape.type == ShapeType::Capsule && half.z() < half.x()))
        half.z() = half.x();
    return half;
}

double volumeOf(const BoneShape& shape)
{
    const Vec3 half = outerHalfExtents(shape);
    if (shape.type == ShapeType::Box)
        return 8 * half.prod();
    const double disc = std::numbers::pi * half.x() * half.x();
    return disc * (shape.type == ShapeType::Cylinder ? 2 * half.z() : 2 * half.z() - 2 * half.x() / 3);
}

BoneShape withType(BoneShape shape, ShapeType type)
{
    if (shape.type == type)
        return shape;
    const Vec3 half = outerHalfExtents(shape);
    shape.type = type;
    shape.halfExtents = half;
    if (type != ShapeType::Box)
        shape.halfExtents.x() = type == ShapeType::Sphere ? std::cbrt(half.prod()) : std::sqrt(half.x() * half.y());
    shape.halfExtents = outerHalfExtents(shape);
    return shape;
}

PlacedShape place(const BoneShape& shape, const Affine& characterFromBone, double metresPerUnit)
{
    const Quat turn = decompose(characterFromBone).rotation;
    return {shape.type, outerHalfExtents(shape) * metresPerUnit,
            characterFromBone.translation() + turn * shape.centreInBone * metresPerUnit, turn * shape.boneFromShape};
}

BoneShape onBone(const PlacedShape& placed, const Affine& characterFromBone, double metresPerUnit)
{
    const Quat back = decompose(characterFromBone).rotation.conjugate();
    return {placed.type, placed.halfExtents / metresPerUnit,
            back * (placed.centre - characterFromBone.translation()) / metresPerUnit,
            (back * placed.rotation).normalized()};
}

double reachAlong(const PlacedShape& shape, const Vec3& unitDirection)
{
    const Vec3& half = shape.halfExtents;
    const Vec3 along = (shape.rotation.conjugate() * unitDirection).cwiseAbs();
    if (shape.type == ShapeType::Box)
        return along.dot(half);
    if (shape.type == ShapeType::Cylinder)
        return along.z() * half.z() + along.head<2>().norm() * half.x();
    return along.z() * (half.z() - half.x()) + half.x();
}

std::optional<double> hitDistance(const PlacedShape& shape, const Vec3& origin, const Vec3& unitDirection)
{
    // Sphere tracing: a step as long as the distance to the shape cannot pass through it.
    const Vec3 start = shape.rotation.conjugate() * (origin - shape.centre);
    const Vec3 along = shape.rotation.conjugate() * unitDirection;
    const double radius = shape.halfExtents.norm();
    double travelled = 0;
    for (int step = 0; step < 200 && travelled < start.norm() + radius; ++step) {
        const double left = distanceTo(shape, start + along * travelled);
        if (left <= 1e-3 * radius)
            return travelled;
        travelled += left;
    }
    return std::nullopt;
}

} // namespace rigwright
