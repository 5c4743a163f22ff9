#pragma once

#include "core/character/renumber.hpp"
#include "core/mapping/reload.hpp"

namespace rigwright {

struct EditedSource {
    Character character;
    BoneMap counterparts; ///< From the bones of the character that was edited.
};

/// `source` with the bone edits of `mapped`, told in the new file's names, axes and unit.
[[nodiscard]] EditedSource withBoneEdits(const Character& mapped, const Character& source, BoneMatch match);

} // namespace rigwright
