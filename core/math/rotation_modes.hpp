#pragma once

#include "core/base/enum_names.hpp"

namespace rigwright {

/// How a rotation is told as three angles. Z, the roll, is always innermost and spans ±180°; the name gives the order
/// of the other two, inner first.
enum class EulerOrder {
    Automatic, ///< YXZ where X turns more than Y, and otherwise XYZ. It can jump where a fixed order does not.
    YXZ,       ///< Rx Ry Rz: X spans ±180° and Y ±90°.
    XYZ,       ///< Ry Rx Rz: Y spans ±180° and X ±90°.
};
template <>
inline constexpr auto enumNames<EulerOrder> = words("automatic", "yxz", "xyz");

/// What decides the roll of a bone that is only told where to aim.
enum class RollMethod {
    ZSingularity, ///< No roll from rest. Undefined only when aiming straight back.
    YPoles,       ///< The roll handle stays upright. Undefined only when aiming along it.
    RollHistory,  ///< The least roll from where the bone last was.
};
template <>
inline constexpr auto enumNames<RollMethod> = words("zSingularity", "yPoles", "rollHistory");

} // namespace rigwright
