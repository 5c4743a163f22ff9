#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace rigwright {

/// With forward slashes. `path::string()` would use the ANSI code page on Windows.
[[nodiscard]] std::string toUtf8(const std::filesystem::path& path);
[[nodiscard]] std::filesystem::path pathFromUtf8(std::string_view text);

/// In lower case, with its dot: ".bvh" for "WALK.BVH".
[[nodiscard]] std::string extensionOf(const std::filesystem::path& path);

/// The name with an underscore for whatever some system's file names cannot hold or would hide.
[[nodiscard]] std::string fileNameFrom(std::string_view name);

} // namespace rigwright
