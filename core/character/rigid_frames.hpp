#pragma once

#include "core/character/skeleton.hpp"

namespace rigwright {

/// Where each bone is at rest in the source's space and how it is turned, with scale and mirrors taken out.
/// Physics shapes, and all that a .gcha holds, are given along these axes.
[[nodiscard]] PerBone<Transform> rigidRestFrames(const Skeleton& skeleton);

} // namespace rigwright
