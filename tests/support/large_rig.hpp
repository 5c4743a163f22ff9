#pragma once

#include "core/character/character.hpp"

namespace rigwright::test {

/// The "game mannequin" body, unmapped, with hair and face bones that bring it to this many.
[[nodiscard]] Character humanWithBones(std::size_t bones);

/// Replaces the skin by a tube round each bone, of about this many vertices in all, and adds a clip that sways them.
void dressInTubes(Character& character, std::size_t vertices);

} // namespace rigwright::test
