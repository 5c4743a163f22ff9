#pragma once

#include "core/base/diagnostic.hpp"
#include "core/base/progress.hpp"
#include "core/character/character.hpp"

namespace rigwright {

/// The stage of `evaluate` that adds a clip for each recipe after the source's own. It takes from `previous` whatever
/// has the same inputs. A clip that cannot be made keeps its recipe, `validate` warns of it, and `missingLinks` lists
/// it. One whose file is yet to be read, or that is too slow for the effort, stays as `previous` has it, and the result
/// counts those. Fails only when cancelled.
[[nodiscard]] Result<std::size_t> makeClips(Character& character, const Character& previous, Effort effort,
                                            const Progress& progress);

struct ClipRecipe;
/// The clip of another character that a recipe names.
[[nodiscard]] Result<Clip> borrowedClip(const Character& performer, const ClipRecipe& recipe);

} // namespace rigwright
