#pragma once

#include "core/base/ids.hpp"

#include <filesystem>
#include <vector>

class QWidget;

namespace rigwright {

struct Character;

/// Asks which of a file's clips to bring in, unless it has only one. Empty if the user cancels.
[[nodiscard]] std::vector<ClipIndex> chooseClips(QWidget* parent, const std::filesystem::path& file,
                                                 const Character& performer);

} // namespace rigwright
