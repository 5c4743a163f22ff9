#pragma once

#include "core/math/vector.hpp"

#include <optional>
#include <string>

namespace rigwright {

/// How the source's numbers relate to character space: metres, +Y up, +Z front, +X its left, ground at y = 0.
struct SourceSpace {
    Vec3 up = Vec3::UnitY();    ///< Unit length, in the source's space.
    Vec3 front = Vec3::UnitZ(); ///< Unit length and square to `up`.
    double metresPerUnit = 1;
    double groundHeight = 0; ///< Along `up`, in the source's units.
    bool operator==(const SourceSpace&) const = default;
};

/// The parts of a `SourceSpace` that a file states, or that the user has fixed.
struct PartialSpace {
    std::optional<Vec3> up;
    std::optional<Vec3> front;
    std::optional<double> metresPerUnit;
    std::optional<double> groundHeight;
    bool operator==(const PartialSpace&) const = default;
};

[[nodiscard]] Affine characterFromSource(const SourceSpace& space);

/// `space` with the parts that `fixed` sets. An axis that is not fixed turns as far as it must to stay square.
[[nodiscard]] SourceSpace overlay(SourceSpace space, const PartialSpace& fixed);

/// "+Y" or "-Z" for a principal axis; otherwise its three components.
[[nodiscard]] std::string axisName(const Vec3& axis);
/// Reads "y", "+Y" or "-z".
[[nodiscard]] std::optional<Vec3> axisFromName(std::string_view name);

} // namespace rigwright
