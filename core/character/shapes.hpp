#pragma once

#include "core/character/physics.hpp"

#include <optional>

namespace rigwright {

/// The half sizes of the box round a shape. A round one is as high as it is wide, and no shorter than its caps.
[[nodiscard]] Vec3 outerHalfExtents(const BoneShape& shape);

/// In the cube of the shape's own unit.
[[nodiscard]] double volumeOf(const BoneShape& shape);

/// Another kind of solid in the same place and of about the same bulk.
[[nodiscard]] BoneShape withType(BoneShape shape, ShapeType type);

/// A shape in a pose, in metres.
struct PlacedShape {
    ShapeType type = ShapeType::Box;
    Vec3 halfExtents = Vec3::Zero(); ///< The outer ones.
    Vec3 centre = Vec3::Zero();
    Quat rotation = Quat::Identity();
};

[[nodiscard]] PlacedShape place(const BoneShape& shape, const Affine& characterFromBone, double metresPerUnit);
/// The inverse of `place`.
[[nodiscard]] BoneShape onBone(const PlacedShape& placed, const Affine& characterFromBone, double metresPerUnit);

/// From a point outside to the shape's surface; 0 inside.
[[nodiscard]] double distanceTo(const PlacedShape& shape, const Vec3& pointInShape);

/// How far the shape reaches from its centre along a direction.
[[nodiscard]] double reachAlong(const PlacedShape& shape, const Vec3& unitDirection);

/// How far along a ray the shape is first met.
[[nodiscard]] std::optional<double> hitDistance(const PlacedShape& shape, const Vec3& origin,
                                                const Vec3& unitDirection);

} // namespace rigwright
