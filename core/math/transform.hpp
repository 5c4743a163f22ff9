#pragma once

#include "core/math/vector.hpp"

namespace rigwright {

/// Scales, then turns, then moves. Products of these can shear, so poses in model space are `Affine`.
struct Transform {
    Vec3 translation = Vec3::Zero();
    Quat rotation = Quat::Identity();
    Vec3 scale = Vec3::Ones();
    bool operator==(const Transform&) const = default;
};

[[nodiscard]] Affine toAffine(const Transform& transform);

/// Drops any shear, and puts a mirror in the sign of the X scale. A collapsed axis gives a scale of 0.
[[nodiscard]] Transform decompose(const Affine& matrix);

/// As `decompose`, but puts a mirror on the axes where `signs` is negative, if that many can hold it.
[[nodiscard]] Transform decompose(const Affine& matrix, const Vec3& signs);

/// The inverse, or the inverse of the rigid part where a zero scale leaves none.
[[nodiscard]] Affine safeInverse(const Affine& matrix);

[[nodiscard]] bool isFinite(const Transform& transform);

} // namespace rigwright
