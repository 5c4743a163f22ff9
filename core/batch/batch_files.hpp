#pragma once

#include "core/batch/output_record.hpp"
#include "core/formats/common/file_set.hpp"

#include <filesystem>
#include <functional>
#include <memory>
#include <set>
#include <string>
#include <vector>

namespace rigwright {

/// The work on one file.
struct FileJob {
    std::filesystem::path input;
    std::filesystem::path output;   ///< Empty to write nothing.
    std::filesystem::path sideFile; ///< From `sideFileFor`, if the output may have one.
};

struct BatchRequest {
    std::vector<std::filesystem::path> inputs; ///< Files and folders.
    std::filesystem::path outputFolder;        ///< Empty to write nothing.
    std::string extension;
    std::filesystem::path like;   ///< A further input, which every job reads.
    std::filesystem::path report; ///< A further output.
};

struct BatchPlan {
    std::vector<FileJob> jobs;
    FileSet linked; ///< What the inputs link to, and the `like` file: for `SaveContext::otherInputs`.
    std::unique_ptr<OutputRecord> record; ///< Null unless outputs go where a later run would take them for inputs.

    /// Call it once the job has written its output. Safe on several threads.
    [[nodiscard]] Status noteWritten(const FileJob& job) const;
};

[[nodiscard]] bool isFolder(const std::filesystem::path& path);

/// At any depth, but for hidden names and for `outputFolder`. A folder that cannot be listed is given as it is, so that
/// its job reports it.
[[nodiscard]] std::vector<std::filesystem::path> openableFilesIn(const std::filesystem::path& top,
                                                                 const std::filesystem::path& outputFolder = {});

/// Hands out the names of outputs that are not known until the inputs have been read. Safe on several threads.
class FileNames {
public:
    /// `wanted`, or that with a number, if it has been handed out or is a file that `mayReplace` refuses.
    std::filesystem::path claim(const std::filesystem::path& wanted,
                                const std::function<bool(const std::filesystem::path&)>& mayReplace);

private:
    std::mutex m_mutex;
    std::set<std::string> m_taken;
};

/// A job for each file among the inputs and for each that can be opened in a folder among them, in a fixed order, but
/// none for an earlier output that this run writes again, nor for an export of those inputs that was only found in a
/// folder. A folder with nothing to open is a job's input itself.
/// No two outputs or side files share a name, and none replaces an input or what one links to; only a project is saved
/// over itself. Fails if the report has no such name.
[[nodiscard]] Result<BatchPlan> planBatch(const BatchRequest& request);

/// The plan of one job whose output the user has named.
[[nodiscard]] Result<BatchPlan> planOneFile(const FileJob& job, const BatchRequest& request);

} // namespace rigwright
