#pragma once

#include "core/retarget/anatomy.hpp"

/// The parts of an `Anatomy` that lie along a limb or at its end.
namespace rigwright::retarget {

[[nodiscard]] Strand strandOf(const PoseRig& rig, std::vector<BoneIndex> bones);
/// Of its auxiliary and its extension together.
[[nodiscard]] Strand strandOf(const PoseRig& rig, const MappingNode& node);

/// From the foot's skin where it has any, and otherwise from its bones.
[[nodiscard]] Sole findSole(const PoseRig& rig, const JointedLimb& leg);

/// Fills `part.digits`. Where a hand has enough fingers, its knuckles give it a truer frame than its forearm did.
void findDigits(const PoseRig& rig, const MappingNode& limb, Part& part);

} // namespace rigwright::retarget
