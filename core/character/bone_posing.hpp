#pragma once

#include "core/character/handles.hpp"
#include "core/math/rotation_modes.hpp"
#include "core/math/vector.hpp"

#include <optional>

namespace rigwright {

/// How far IK may turn a bone from rest about its own X, Y and Z. A range of 0 to 0 takes that freedom away.
struct IkLimits {
    Vec3 lowerDegrees = Vec3::Constant(-180);
    Vec3 upperDegrees = Vec3::Constant(180);
    bool operator==(const IkLimits&) const = default;
};

/// What a stretch by the ratio r does to one of a bone's axes: r, 1/√r or 1.
enum class AxisScaling { Uniform, Inverse, NoScale };
template <>
inline constexpr auto enumNames<AxisScaling> = words("uniform", "inverse", "noScale");

using StretchAxes = std::array<AxisScaling, 3>;

/// A rotation given by hand, about the bone's own axes, on top of the rest pose or the clip.
struct BoneTurn {
    Quat rotation = Quat::Identity();
    std::optional<Vec3> typedDegrees; ///< The same rotation as the user typed it, whole turns included.
    bool operator==(const BoneTurn&) const = default;
};

struct BonePosing {
    std::optional<IkLimits> ikLimits;
    std::optional<StretchAxes> stretchAxes; ///< Unset, all three are uniform.
    std::optional<RollMethod> rollMethod;   ///< Unset, the bone's type decides.
    EulerOrder eulerOrder = EulerOrder::Automatic;
    std::optional<BoneTurn> turn; ///< Part of the test pose.
    Handles handles;
    bool operator==(const BonePosing&) const = default;
};

} // namespace rigwright
