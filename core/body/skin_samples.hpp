#pragma once

#include "core/character/character.hpp"

namespace rigwright {

/// Points spread evenly over the resting skin in the source's space, each listed under the bone that moves it most.
/// They go by area, so a detailed face weighs no more than a plain thigh. The same mesh always gives the same points.
[[nodiscard]] PerBone<std::vector<Vec3>> sampleSkin(const Character& character);

} // namespace rigwright
