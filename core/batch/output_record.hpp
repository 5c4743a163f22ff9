#pragma once

#include "core/base/diagnostic.hpp"
#include "core/formats/common/file_set.hpp"

#include <filesystem>
#include <map>
#include <mutex>
#include <string>
#include <vector>

namespace rigwright {

/// What has been written in a pack, or by batches in a folder that also holds their inputs, kept there as a hidden
/// file. Nothing in a .gcha or a BVH can say so. A file that has been changed since is the user's own, and no longer
/// counts.
class OutputRecord {
public:
    /// A record that is absent or damaged lists nothing.
    explicit OutputRecord(const std::filesystem::path& folder);

    /// The files that were made from these inputs, and are still as they were written.
    [[nodiscard]] FileSet outputsOf(const FileSet& inputs) const;

    /// The same for one input, which need not exist.
    [[nodiscard]] std::vector<std::filesystem::path> outputsOf(const std::filesystem::path& input) const;

    /// Lists those of `outputs` that are files, and saves the record. Safe on several threads.
    [[nodiscard]] Status add(const std::filesystem::path& input, const std::vector<std::filesystem::path>& outputs);

private:
    struct Entry {
        std::string input;
        std::string checksum;
    };

    std::filesystem::path m_file;
    std::mutex m_mutex;
    std::map<std::string, Entry> m_entries; ///< By output. Files are named by their links from the record.
};

} // namespace rigwright
