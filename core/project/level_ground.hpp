#pragma once

#include "core/base/diagnostic.hpp"
#include "core/base/progress.hpp"
#include "core/character/character.hpp"

namespace rigwright {

/// The character with no hills under its clips, for whatever brings a ground of its own. The clips keep their
/// places. Fails only when cancelled.
[[nodiscard]] Result<Character> onLevelGround(Character character, const Progress& progress = {});

} // namespace rigwright
