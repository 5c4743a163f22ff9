#pragma once

#include <QStringList>

#include <filesystem>

namespace rigwright {

/// Newest first. They are kept in the user's settings.
[[nodiscard]] QStringList recentFiles();
void rememberFile(const std::filesystem::path& file);
void forgetRecentFiles();

/// The samples that came with the program, the human first. One that has a project is that project.
[[nodiscard]] QStringList sampleFiles();

} // namespace rigwright
