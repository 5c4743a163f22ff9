#pragma once

#include "core/character/character.hpp"

namespace rigwright::test {

/// A made-up, unmapped rig with skin, in metres, +Y up and facing +Z.
struct Body {
    std::string name;
    Character character;
    std::string outline; ///< What `outlineOf` should say once it is mapped.
};

/// People, rigged in the manner of game engines, motion capture, avatars and control rigs.
[[nodiscard]] std::vector<Body> humanBodies();
/// Creatures that walk, fly, swim and crawl.
[[nodiscard]] std::vector<Body> creatureBodies();
[[nodiscard]] std::vector<Body> allBodies();
[[nodiscard]] Body bodyNamed(std::string_view name);

/// The pelvis, and the extension and number of effectors of each limb that is not on the right:
/// "hips; Head neck-head; LeftArm arm_l-hand_l+5". Limbs are in the order of their names.
[[nodiscard]] std::string outlineOf(const Character& character);

} // namespace rigwright::test
