#pragma once

#include <algorithm>

/// Detection weighs evidence by degree, from 0 to 1, so that a rig near a threshold gets a doubt and not a jump.
namespace rigwright::detect {

/// 0 at `none` and beyond, 1 at `full` and beyond, and linear between. Either may be the greater.
[[nodiscard]] constexpr double ramp(double value, double none, double full)
{
    return std::clamp((value - none) / (full - none), 0.0, 1.0);
}

/// Scales a score by `degree`, but takes no more than `most` of it: for a cue that must not be a veto.
[[nodiscard]] constexpr double atMost(double most, double degree)
{
    return 1 - most * (1 - degree);
}

/// Lengths are shares of the figure's size; less than this is none.
inline constexpr double negligible = 1e-4;

/// A quotient that stays finite for a zero length.
[[nodiscard]] constexpr double ratio(double value, double length)
{
    return value / std::max(length, negligible);
}

/// The lesser of two amounts over the greater; 1 if both are nothing.
[[nodiscard]] constexpr double likeness(double a, double b)
{
    return (std::min(a, b) + negligible) / (std::max(a, b) + negligible);
}

/// Evidence for or against, from -1 to 1, which is complete at plus or minus `full`.
[[nodiscard]] constexpr double vote(double value, double full)
{
    return std::clamp(ratio(value, full), -1.0, 1.0);
}

} // namespace rigwright::detect
