#pragma once

#include <filesystem>
#include <string_view>

namespace rigwright::test {

/// A new, empty folder that is removed with all that it holds.
class ScratchFolder {
public:
    ScratchFolder();
    ~ScratchFolder();
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;

    [[nodiscard]] const std::filesystem::path& path() const { return m_path; }
    /// `name` is UTF-8.
    [[nodiscard]] std::filesystem::path operator/(std::string_view name) const;
    /// Writes a file, and any folders in `name`, and returns its path.
    std::filesystem::path write(std::string_view name, std::string_view bytes) const;

private:
    std::filesystem::path m_path;
};

} // namespace rigwright::test
