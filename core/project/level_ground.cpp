#include "core/project/level_ground.hpp"

#include "core/motion/frames.hpp"
#include "core/motion/recipes.hpp"
#include "core/project/evaluate.hpp"

#include <algorithm>

namespace rigwright {

Result<Character> onLevelGround(Character character, const Progress& progress)
{
    const auto hilly = [](const ClipRecipe& recipe) { return retargetOptionsOf(recipe).ground.height > 0; };
    if (std::ranges::none_of(character.repertoire->recipes, hilly))
        return character;
    Character level = character;
    for (ClipRecipe& recipe : level.repertoire.edit().recipes)
        if (hilly(recipe))
            recipe.retarget->ground = {};
    return reevaluate(level, Effort::Whole, progress).map([&] {
        for (Clip& clip : character.clips)
            if (const auto found = findClip(level, clip.name))
                clip = level.clips[*found];
        return std::move(character);
    });
}

} // namespace rigwright
