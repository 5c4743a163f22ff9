#pragma once

#include "core/character/renumber.hpp"

namespace rigwright {

/// `after` is `before` with another skeleton, at rest and renumbered. The new file may be turned or scaled as a whole,
/// and its bones may have other axes. This converts the space, IK normals, physics shapes and test pose to match.
/// What needs no converting keeps its exact value.
void followChangedFrames(const Character& before, Character& after, const BoneMap& counterparts);

} // namespace rigwright
