#pragma once

#include "core/base/progress.hpp"
#include "core/character/character.hpp"

namespace rigwright {

struct MotionFile {
    std::filesystem::path file;
    std::shared_ptr<const Character> performer; ///< It has a clip.
};

struct MotionFiles {
    std::vector<MotionFile> read;
    Diagnostics failures;
};

/// The files that are named, and in each folder every rig but the character's own. A folder with none is given as it
/// is.
[[nodiscard]] std::vector<std::filesystem::path> findMotionFiles(const Project& project,
                                                                 std::span<const std::filesystem::path> inputs);

/// Reads and maps those on every core, but for the ones in a folder that the project borrows from already. A bad file
/// stops no other. Fails only when cancelled.
[[nodiscard]] Result<MotionFiles> readMotionFiles(const Project& project, std::span<const std::filesystem::path> inputs,
                                                  const Progress& progress);

} // namespace rigwright
