#pragma once

#include "core/base/diagnostic.hpp"

#include <functional>
#include <string_view>

namespace rigwright {

/// The size in bytes of a file that may be read: a regular file within `limits::fileBytes`.
[[nodiscard]] Result<std::uintmax_t> readableSize(const std::filesystem::path& file);

[[nodiscard]] Result<std::string> readFile(const std::filesystem::path& file);

/// Writes beside `file`, flushes to the disk and renames, so a failure or a crash leaves the old file whole.
/// It follows a symbolic link, keeps the old file's permissions, and refuses a read-only file.
[[nodiscard]] Status writeFileAtomically(const std::filesystem::path& file, std::string_view bytes);

using ByteSink = std::function<void(std::string_view bytes)>;
/// The same for a file too large to hold in memory: `produce` hands it over piece by piece. If that fails, or throws,
/// nothing is written.
[[nodiscard]] Status streamFileAtomically(const std::filesystem::path& file,
                                          const std::function<Status(const ByteSink& write)>& produce);

} // namespace rigwright
