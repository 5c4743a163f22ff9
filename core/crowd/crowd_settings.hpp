#pragma once

#include <cstdint>

namespace rigwright {

struct CrowdSettings {
    static constexpr std::uint32_t mostMembers = 100'000;

    std::uint32_t count = 100; ///< From 1 to `mostMembers`.
    std::uint32_t seed = 1;
    double sizeVariety = 0.15;       ///< Sizes lie within this share of the character's, from 0 to 0.5.
    double proportionVariety = 0.12; ///< Likewise for the lengths of arms and legs, from 0 to 0.3.
    double spacing = 1.2;            ///< Between neighbours, in sizes of the character, from 0.2 to 10.
    double hilliness = 0.5;          ///< From 0 (flat) to 1 (slopes of about 25 degrees).
    bool operator==(const CrowdSettings&) const = default;
};

} // namespace rigwright
