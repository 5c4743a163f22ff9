#pragma once

#include "core/base/diagnostic.hpp"
#include "core/character/character.hpp"

namespace rigwright {

inline constexpr int mostTwistBones = 3;

/// The first bone of each upper arm, forearm, thigh and shin that has no roll bone.
[[nodiscard]] std::vector<BoneIndex> segmentsWithoutTwist(const Project& project);

/// Adds this many roll bones along the segment that starts at each of these bones, and along its twin's. They take the
/// segment's skin by degrees, and spread its roll evenly in every clip. No joint moves, and nor does the skin at rest.
[[nodiscard]] Status addTwistBones(Character& character, std::span<const BoneIndex> segments, int count);

} // namespace rigwright
