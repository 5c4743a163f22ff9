#pragma once

#include "core/crowd/crowd_motion.hpp"
#include "core/crowd/crowd_settings.hpp"

namespace rigwright::crowd {

/// Ground that is one member's alone, or that goes along its lane with it. In metres.
struct Spot {
    const Gait* gait = nullptr;
    double x = 0;
    double z = 0;          ///< At time 0.
    double heading = 0;    ///< In radians from +Z.
    double velocity = 0;   ///< Along Z.
    double laneLength = 1; ///< A walker who leaves this, about z = 0, comes in at its other end.
};

struct Arrangement {
    std::vector<Spot> spots;
    CrowdField field;
};

/// The settings must pass `checkSettings`. The answer points into `motion`.
[[nodiscard]] Arrangement arrange(const CrowdMotion& motion, const CrowdSettings& settings);

} // namespace rigwright::crowd
