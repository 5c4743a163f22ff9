#pragma once

#include "core/math/rotation_modes.hpp"
#include "core/math/vector.hpp"

namespace rigwright {

/// Unit length and square to each other.
struct AimAxes {
    Vec3 along = Vec3::UnitZ();
    Vec3 rollHandle = Vec3::UnitY();
};

/// For a bone that runs along `direction`. The roll handle is its Y, or its Z if it runs along Y.
[[nodiscard]] AimAxes aimAxesFor(const Vec3& direction);

/// The rotation from rest that points `axes.along` down `direction`; all are in the bone's rest frame.
/// `previous` is the rotation it had last, which also decides wherever the method is undefined.
[[nodiscard]] Quat aimRotation(RollMethod method, const AimAxes& axes, const Vec3& direction, const Quat& previous);

/// The least rotation from one direction to another. Opposite ones take a half turn about `preferredAxis`, made square.
[[nodiscard]] Quat swingBetween(const Vec3& from, const Vec3& to, const Vec3& preferredAxis);

} // namespace rigwright
