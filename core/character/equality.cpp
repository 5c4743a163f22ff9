// The one place that needs the definitions of all of a character's parts.

#include "core/character/character.hpp"
#include "core/constraints/constraints.hpp"
#include "core/io/hanim/hanim_settings.hpp"
#include "core/motion/repertoire.hpp"
#include "core/rig/skeleton_edits.hpp"
#include "core/sketch/sketch.hpp"
#include "core/skin/skin_settings.hpp"

namespace rigwright {

bool BoneSettings::operator==(const BoneSettings& other) const = default;
bool Character::operator==(const Character& other) const = default;

} // namespace rigwright
