#pragma once

#include "core/base/diagnostic.hpp"
#include "core/base/progress.hpp"
#include "core/character/clip.hpp"

#include <span>

namespace rigwright {

/// Rising times at which linear keys follow these curves: their own keys, a key just before each step, and enough
/// between for 30 a second.
[[nodiscard]] std::vector<double> bakeTimes(std::span<const Curve<float>* const> curves);
/// The same for all of a clip's bone tracks, from 0 to its duration.
[[nodiscard]] std::vector<double> bakeTimes(const Clip& clip);

/// Gives the pose that the baked clip should have, from a time and the clip's own pose then. Times come in order.
using Repose = std::function<Pose(double seconds, const Pose& sampled)>;

/// The clip as keyed curves, with track i driving bone i. A curve that `repose` never changes keeps its own keys.
/// With no `repose` the motion stays as it is. `alsoAt` are times that must have a key too. Fails only when cancelled.
[[nodiscard]] Result<KeyedMotion> bakeClip(const Skeleton& skeleton, const Clip& clip, const Repose& repose,
                                           const Progress& progress = {}, std::span<const double> alsoAt = {});

} // namespace rigwright
