#pragma once

#include "core/body/ragdoll.hpp"
#include "core/motion/recording.hpp"

namespace rigwright {

/// Drops the ragdoll from this pose, as the drop test does, and keys it 30 times a second of its own time until it
/// rests. The weights are as `keyOf` takes them. Fails as `Ragdoll::make` does, if it flies apart, or when cancelled.
[[nodiscard]] Result<Recording> recordFall(const Character& character, const ModelPose& pose,
                                           std::span<const std::vector<float>> blendShapeWeights = {},
                                           const Progress& progress = {});

} // namespace rigwright
