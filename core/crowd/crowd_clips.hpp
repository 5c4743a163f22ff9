#pragma once

#include "core/base/ids.hpp"

#include <span>
#include <string>
#include <vector>

namespace rigwright {

struct Character;

struct CrowdClip {
    ClipIndex clip{};
    double weight = 1;   ///< Its share of the playing time, against the others'. Over 0.
    bool repeats = true; ///< A short loop is then played several times running.
    bool operator==(const CrowdClip&) const = default;
};

/// What the crowd of this character plays: its enabled behaviours, or if it has none, the clips named `otherwise`.
[[nodiscard]] std::vector<CrowdClip> crowdClipsOf(const Character& character, std::span<const std::string> otherwise);

} // namespace rigwright
