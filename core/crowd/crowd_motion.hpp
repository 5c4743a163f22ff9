#pragma once

#include "core/base/diagnostic.hpp"
#include "core/base/progress.hpp"
#include "core/character/clip.hpp"
#include "core/retarget/plan.hpp"
#include "core/retarget/retarget_options.hpp"

namespace rigwright {
struct Character;
}

namespace rigwright::crowd {

/// A clip bound to the crowd's character, as a cycle. Lengths are in metres, at the character's own size.
struct CrowdMotion {
    retarget::Plan plan; ///< Its rows are evenly spaced, and have the character's roll extraction in them.
    ModelPose rest;
    BoneIndex pelvis{};
    double bodySize = 1; ///< The greatest of its height, length and width.
    double duration = 1; ///< Seconds; never 0.
    double lastFrame = 0;
    Vec3 start = Vec3::Zero(); ///< Where on the ground the clip begins.
    Vec3 cycle = Vec3::Zero(); ///< How far it goes; zero for a clip that stays about one spot.
    double cycleLength = 0;
};

[[nodiscard]] Result<CrowdMotion> makeCrowdMotion(const Character& character, const Character& source, const Clip& clip,
                                                  const RetargetOptions& options, const Progress& progress);

} // namespace rigwright::crowd
