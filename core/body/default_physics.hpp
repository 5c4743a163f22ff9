#pragma once

#include "core/base/indexed_vector.hpp"
#include "core/body/physics.hpp"

namespace rigwright {

struct Character;

/// A capsule along each bone, with its X along the IK plane's normal. The pelvis, spines and limbs take part, but not
/// their roll bones. Knees and elbows are hinges about X; limits are measured from the rest pose.
[[nodiscard]] PerBone<BonePhysics> defaultPhysics(const Character& character);

/// What is in effect: each bone's own physics where it has any, and otherwise the default.
[[nodiscard]] PerBone<BonePhysics> physicsOf(const Character& character);

} // namespace rigwright
