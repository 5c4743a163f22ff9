#pragma once

#include "core/base/progress.hpp"
#include "core/batch/report_page.hpp"

namespace rigwright {

struct FolderBatch {
    std::filesystem::path folder;
    std::filesystem::path outputFolder;
    std::string extension = ".gcha";
    std::filesystem::path like; ///< A project whose mapping every rig takes. Empty, each is mapped by itself.
    bool fix = false;           ///< Whether to apply `fixAll`.

    [[nodiscard]] std::filesystem::path reportFile() const { return outputFolder / "report.html"; }
};

/// Maps and exports every rig in the folder, on all cores, and writes the report. A bad file stops no other.
/// Returns the worst first. What was written before a cancel stays.
[[nodiscard]] Result<std::vector<RigSummary>> mapFolder(const FolderBatch& batch, const Progress& progress = {});

} // namespace rigwright
