#pragma once

#include "core/character/character.hpp"

namespace rigwright {

/// A clothed figure of 1.8 m in an A-pose, with clavicles, fingers, toes, twist bones, a "Smile" blend shape and a
/// looping "Walk" on the spot. It is in character space and has no mapping.
[[nodiscard]] Character sampleHuman();

/// A dog with a neck, jaw, ears and tail, and a looping "Walk" on the spot. Also in character space, and unmapped.
[[nodiscard]] Character sampleAnimal();

} // namespace rigwright
