#pragma once

#include "core/base/diagnostic.hpp"
#include "core/base/enum_names.hpp"

#include <cstdint>

namespace rigwright {

enum class CrowdLayout {
    Street,   ///< Lanes along Z that walk both ways, with those who stand at its sides.
    Audience, ///< Curved rows that face one point.
};
template <>
inline constexpr auto enumNames<CrowdLayout> = words("street", "audience");

struct CrowdSettings {
    static constexpr std::uint32_t mostMembers = 100'000;
    static constexpr double mostSeconds = 600;

    std::uint32_t count = 200; ///< From 1 to `mostMembers`.
    std::uint32_t seed = 1;
    CrowdLayout layout = CrowdLayout::Street;
    double sizeVariety = 0.1;        ///< Sizes lie within this share of the character's, from 0 to 0.5.
    double proportionVariety = 0.06; ///< Likewise for the lengths of arms and legs, from 0 to 0.3.
    double paceVariety = 0.1;        ///< Likewise for the speed of play, from 0 to 0.5.
    /// Between the ground that one member's motion needs and the next one's, in sizes of the character, from 0 to 10.
    double gap = 0.2;
    double focusDistance = 4; ///< From an audience's first row to what it faces, in sizes of the character, up to 1000.
    double hilliness = 0;     ///< From 0 (flat) to 1 (slopes of about 25 degrees).
    double seconds = 10;      ///< Of the shot. Within it, nobody leaves the street's end to come in at its start.
    bool tint = false;
    bool operator==(const CrowdSettings&) const = default;
};

/// Whether every number is in its range; if not, the error gives the range.
[[nodiscard]] Status checkSettings(const CrowdSettings& settings);

} // namespace rigwright
