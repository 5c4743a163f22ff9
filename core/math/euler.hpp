#pragma once

#include "core/math/rotation_modes.hpp"
#include "core/math/vector.hpp"

namespace rigwright {

/// Angles about X, Y and Z in degrees, within the order's ranges. In gimbal lock Z is 0.
[[nodiscard]] Vec3 toEulerDegrees(const Quat& rotation, EulerOrder order);

/// Takes any angles, whole turns included. It undoes `toEulerDegrees` for every order, `Automatic` too.
[[nodiscard]] Quat fromEulerDegrees(const Vec3& degrees, EulerOrder order);

} // namespace rigwright
