#pragma once

#include "core/base/diagnostic.hpp"

namespace rigwright {

struct Character;

/// Gives `rig`, which is straight from `readCharacter`, the mapping and settings of a character of its family.
/// Bones pair by name, then by name without a namespace such as "hero:", and else by place if the two trees are alike.
/// The rig keeps its own name, proportions, meshes and clips. Warns of what it has no bone for; refuses, and changes
/// nothing, if that is the pelvis or most of the mapped bones.
[[nodiscard]] Result<Diagnostics> mapLike(Character& rig, const Character& approved);

} // namespace rigwright
