#pragma once

#include <filesystem>
#include <span>
#include <vector>

namespace rigwright {

/// The work on one file.
struct FileJob {
    std::filesystem::path input;
    std::filesystem::path output; ///< Empty to write nothing.
};

[[nodiscard]] bool isFolder(const std::filesystem::path& path);

/// A job for each file among `inputs` and for each that can be opened in a folder among them, in a fixed order. No two
/// jobs share an output, and none writes over another's input. A folder with nothing to open is a job's input itself.
[[nodiscard]] std::vector<FileJob> planBatch(std::span<const std::filesystem::path> inputs,
                                             const std::filesystem::path& outputFolder, std::string_view extension);

} // namespace rigwright
