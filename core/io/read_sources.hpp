#pragma once

#include "core/base/progress.hpp"
#include "core/formats/common/opened.hpp"

namespace rigwright {

struct ClipRecipe;

/// Reads the files that the project links to, and evaluates it. A file that cannot be read is only a warning. `file` is
/// where the project belongs, which its links are relative to and messages name.
[[nodiscard]] Result<Opened> openProjectText(std::string_view bytes, const std::filesystem::path& file,
                                             const Progress& progress = {}, Effort effort = Effort::Whole);

/// A rig that clips are borrowed from, as a project has corrected it. `sources` are those of the rig as it was opened.
[[nodiscard]] Result<Character> withCorrections(const Project& corrected, const Sources& sources,
                                                const Progress& progress = {});

/// Reads and maps each file that a clip is borrowed from and that `sources` lacks, as far as the effort goes. Fails
/// only when cancelled, and `sources` must then be thrown away.
[[nodiscard]] Status readPerformers(const Project& project, Sources& sources, const Progress& progress = {},
                                    Effort effort = Effort::Whole);

/// `fileOf` the recipe, as an absolute path.
[[nodiscard]] std::filesystem::path performerFile(const ClipRecipe& recipe);

} // namespace rigwright
