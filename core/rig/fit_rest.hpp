#pragma once

#include "core/base/diagnostic.hpp"
#include "core/character/character.hpp"

namespace rigwright {

/// Moves and turns the bones to this rest pose, and takes the skin along: it turns with a bone, and stretches along one
/// whose next joint has moved. Clips keep their rotations and take the new lengths. Scale in the pose is ignored.
/// It is recorded as bone edits are, and takes no notice of locks.
[[nodiscard]] Status fitRest(Character& character, const ModelPose& restInCharacter);

} // namespace rigwright
