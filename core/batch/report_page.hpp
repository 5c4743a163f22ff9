#pragma once

#include "core/motion/clip_summary.hpp"

namespace rigwright {

/// What a batch's report says of one file. It is small, so a batch keeps these and lets the characters go.
struct RigSummary {
    std::filesystem::path file;
    Diagnostics diagnostics;
    std::string bodyPlan;  ///< "65 bones: 2 legs, 2 arms, 1 head". Empty if the file did not open.
    std::string drawing;   ///< From `skeletonDrawing`.
    double confidence = 1; ///< Of the node that detection was least sure of.

    [[nodiscard]] bool isDoubtful() const;
};

/// `character` is null if the file did not open. What `validate` finds in it is added to the diagnostics.
[[nodiscard]] RigSummary summarise(const std::filesystem::path& file, const Character* character,
                                   Diagnostics diagnostics);

/// Failures, then the doubtful, least sure first, then the rest by their number of warnings.
void sortWorstFirst(std::vector<RigSummary>& rigs);

/// Fails if the page would replace any file but a web page or an earlier report.
[[nodiscard]] Status checkReportFile(const std::filesystem::path& file);

/// One HTML page that needs no other file and runs no script, with the worst rigs first.
[[nodiscard]] Status writeReportPage(std::vector<RigSummary> rigs, const std::filesystem::path& file);

/// What a report says of one retargeted clip, or of a file that gave none.
struct ClipLine {
    std::filesystem::path file;
    std::string name;
    std::optional<ClipSummary> summary;
    Diagnostics diagnostics;
};

/// The same, as a table of clips.
[[nodiscard]] Status writeReportPage(std::vector<ClipLine> clips, const std::filesystem::path& file);

} // namespace rigwright
