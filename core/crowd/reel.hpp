#pragma once

#include "core/crowd/course.hpp"
#include "core/crowd/crowd.hpp"

namespace rigwright::crowd {

inline constexpr double ticksPerSecond = 30;

/// Rows a tick apart, each of which is blended with the next.
struct Footage {
    retarget::Plan plan;
    std::vector<CrowdPlay> plays; ///< By row.
};

struct Straightened {
    Take take;
    Course course;
};

/// Adds the takes to the footage, as they look from a point that goes evenly along +Z, with cross-fades between them.
/// Returns a row for each tick of a long loop that draws on them by weight. A member that plays it needs no memory of
/// what it has played, and a fade costs it nothing.
[[nodiscard]] std::vector<std::uint32_t> makeReel(std::span<const Straightened> takes, double metresPerTick,
                                                  Footage& footage);

} // namespace rigwright::crowd
