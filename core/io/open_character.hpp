#pragma once

#include "core/base/progress.hpp"
#include "core/formats/common/opened.hpp"

namespace rigwright {

/// Reads a project, a .gcha or a rig, by its extension. A rig is left unmapped, unless it has a crowd description.
/// With `Effort::Step`, a project with many clips comes without the later ones.
[[nodiscard]] Result<Opened> readCharacter(const std::filesystem::path& file, const Progress& progress = {},
                                           Effort effort = Effort::Whole);

/// As `readCharacter`, and then maps a rig that is unmapped.
[[nodiscard]] Result<Opened> openCharacter(const std::filesystem::path& file, const Progress& progress = {},
                                           Effort effort = Effort::Whole);

/// Evaluates a character that has been edited, after reading the files of clips that it has gained. Fails, and changes
/// nothing, only when cancelled.
[[nodiscard]] Status finishEvaluating(Character& character, const Progress& progress = {},
                                      Effort effort = Effort::Whole);

/// Every extension that opens: lower case, each with its dot.
[[nodiscard]] std::vector<std::string_view> openableExtensions();

} // namespace rigwright
