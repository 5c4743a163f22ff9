#pragma once

#include <QString>

#include <filesystem>
#include <optional>
#include <vector>

class QWidget;

namespace rigwright {

/// Starts in the folder that was last opened from.
[[nodiscard]] std::vector<std::filesystem::path> chooseFilesToOpen(QWidget* parent);
[[nodiscard]] std::optional<std::filesystem::path> chooseSource(QWidget* parent, const QString& title,
                                                                const std::filesystem::path& suggestion);
[[nodiscard]] std::optional<std::filesystem::path> chooseMesh(QWidget* parent, const QString& title,
                                                              const std::filesystem::path& suggestion);
[[nodiscard]] std::optional<std::filesystem::path> chooseFolder(QWidget* parent, const QString& title,
                                                                const std::filesystem::path& suggestion);
/// The answer always has the suggestion's extension, and replacing a file has been confirmed.
[[nodiscard]] std::optional<std::filesystem::path> chooseFileToWrite(QWidget* parent, const QString& title,
                                                                     const QString& formatName,
                                                                     const std::filesystem::path& suggestion);

} // namespace rigwright
