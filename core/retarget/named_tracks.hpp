#pragma once

#include "core/character/character.hpp"

namespace rigwright::retarget {

/// Gives `motion` the clip's blend shape and attribute tracks, under the target's names for them. A shape goes to
/// every mesh that has one of its name. Returns the names of the shapes that move and that the target lacks.
std::vector<std::string> carryNamedTracks(const Clip& clip, const Character& target, bool mirror, KeyedMotion& motion);

} // namespace rigwright::retarget
