#pragma once

#include "core/base/diagnostic.hpp"
#include "core/base/progress.hpp"
#include "core/character/character.hpp"

namespace rigwright {

struct Evaluated {
    Character character;
    Diagnostics problems; ///< As from `validate`.
    /// False if a file is yet to be read, or a stage was too slow for the effort. The character is sound all the same,
    /// but has those weights, shapes or clips as they were before.
    bool finished = true;
    std::size_t unmadeClips = 0;
};

/// The character that follows from a project and its sources. Nothing else brings derived data up to date.
/// It opens no file. A stage whose inputs are as they were in `previous` is not run again, which never changes a
/// finished result. The project must pass `checkIntegrity`. Fails only when cancelled.
[[nodiscard]] Result<Evaluated> evaluate(Project project, Sources sources, const Character& previous = {},
                                         Effort effort = Effort::Whole, const Progress& progress = {});

/// Evaluates a character that has been edited, in place.
[[nodiscard]] Status reevaluate(Character& character, Effort effort = Effort::Whole, const Progress& progress = {});

[[nodiscard]] Project projectOf(const Character& character);
/// A character that has never been evaluated is its own rig.
[[nodiscard]] Sources sourcesOf(const Character& character);

/// How the rig suited the project's bones in the evaluation: see `bindByName`.
[[nodiscard]] Result<Diagnostics> sourceFit(const Character& character);

} // namespace rigwright
