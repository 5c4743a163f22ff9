#pragma once

#include "core/crowd/takes.hpp"

namespace rigwright::crowd {

/// The columns of a plan's rows, by what a change of place or heading does to them.
struct ColumnKinds {
    explicit ColumnKinds(const retarget::Plan& plan);

    std::vector<retarget::Column> places;     ///< Points over the ground.
    std::vector<retarget::Column> vectors;    ///< Along character space's axes.
    std::vector<retarget::Column> outerTurns; ///< Against character space.
    std::vector<retarget::Column> turns;      ///< Those, and the ones against a bone.
};

/// How a take crosses the ground.
struct Course {
    double metres = 0; ///< Along +Z; 0 if it stands.
    double speed = 0;  ///< In metres a second.
    double facing = 0; ///< Of the hips from +Z, in radians, as in a step to the side or backwards.
};

/// Cuts a take to its longest stretch that stands or goes straight, and turns and moves that: to stand at the origin
/// and face +Z, or to go from the origin along +Z.
[[nodiscard]] Course straighten(Take& take, double legLength);

} // namespace rigwright::crowd
