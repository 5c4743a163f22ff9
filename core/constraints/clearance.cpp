#include "core/constraints/clearance.hpp"

#include <algorithm>
#include <cmath>

namespace rigwright {
namespace {

/// For a point whose coordinates are all positive.
Clearance fromBoxCorner(const Vec3& half, const Vec3& point)
{
    const Vec3 beyond = point - half;
    int axis = 0;
    if (const double most = beyond.maxCoeff(&axis); most <= 0)
        return {most, Vec3::Unit(axis)};
    const Vec3 outside = beyond.cwiseMax(0);
    return {outside.norm(), outside.normalized()};
}

Clearance fromShapeCorner(const PlacedShape& shape, const Vec3& point)
{
    const Vec3& half = shape.halfExtents;
    if (shape.type == ShapeType::Box)
        return fromBoxCorner(half, point);
    const Vec3 radial(point.x(), point.y(), 0);
    if (shape.type == ShapeType::Cylinder) {
        // Its section is a box with no end in Y.
        const Clearance section = fromBoxCorner({half.x(), HUGE_VAL, half.z()}, {radial.norm(), 0, point.z()});
        return {section.metres,
                directionOr(radial, Vec3::UnitX()) * section.outwards.x() + Vec3::UnitZ() * section.outwards.z()};
    }
    const Vec3 fromCore = radial + Vec3::UnitZ() * std::max(point.z() - (half.z() - half.x()), 0.0);
    return {fromCore.norm() - half.x(), directionOr(fromCore, Vec3::UnitX())};
}

} // namespace

Clearance clearanceFrom(const PlacedShape& shape, const Vec3& point)
{
    // Every shape is the same in each of its octants.
    const Vec3 inShape = shape.rotation.conjugate() * (point - shape.centre);
    const Vec3 signs = inShape.unaryExpr([](double value) { return value < 0 ? -1.0 : 1.0; });
    const Clearance clearance = fromShapeCorner(shape, inShape.cwiseAbs());
    return {clearance.metres, shape.rotation * clearance.outwards.cwiseProduct(signs)};
}

} // namespace rigwright
