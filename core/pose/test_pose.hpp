#pragma once

#include "core/pose/ik.hpp"
#include "core/pose/ik_handle.hpp"

namespace rigwright {

[[nodiscard]] bool isPinned(const MappingNode& node);

/// The rotation that takes the source's axes to the character's.
[[nodiscard]] Quat characterTurnOf(const SourceSpace& space);

/// Adds the rotations given by hand.
void applyBoneTurns(const Character& character, Pose& pose);

/// Solves the goals from the pelvis outwards, and keeps pinned ends where `pose` had them. Returns a handle for each
/// chain.
[[nodiscard]] std::vector<IkHandle> applyGoals(const PoseRig& rig, WorkingPose& pose);

} // namespace rigwright
