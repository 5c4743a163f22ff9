#pragma once

#include "core/mapping/detect/girdles.hpp"

namespace rigwright::detect {

/// Whether IK should skip the inner joint at this place of a limb's path, by the Roll Max Angle.
/// A limb that is `twoBoned` like a human's has no other joint than its elbow or knee for it to be.
[[nodiscard]] bool rollsInLine(const Figure& figure, const Appendage& limb, std::size_t place, bool twoBoned);

/// The bones off a limb's `path` that lie along one of its segments, which run between `ikPoints`.
[[nodiscard]] std::vector<BoneIndex> rollBonesBeside(const Figure& figure, std::span<const BoneIndex> path,
                                                     std::span<const Vec3> ikPoints, LimbKind kind);

} // namespace rigwright::detect
