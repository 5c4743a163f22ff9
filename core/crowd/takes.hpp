#pragma once

#include "core/base/progress.hpp"
#include "core/crowd/crowd_clips.hpp"
#include "core/retarget/anatomy.hpp"
#include "core/retarget/plan.hpp"

namespace rigwright::crowd {

/// One clip, bound to the crowd's character.
struct Take {
    CrowdClip clip;
    retarget::Plan plan; ///< Its rows are evenly spaced, and laid out as those of the other takes.
    double seconds = 0;
    bool closed = false; ///< Its last row has the posture of its first.
};

/// Roll bones, and bones that the mapping leaves out, turn as they do on the single character. Fails only when
/// cancelled.
[[nodiscard]] Result<std::vector<Take>> bindTakes(const retarget::Anatomy& body, std::span<const CrowdClip> clips,
                                                  const Progress& progress);

} // namespace rigwright::crowd
