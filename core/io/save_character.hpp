#pragma once

#include "core/io/exchange/export_file.hpp"

namespace rigwright {

inline constexpr std::string_view projectExtension = ".rigw";
inline constexpr std::string_view gchaExtension = ".gcha";

/// Writes a project or an export, atomically, in the format that the extension names. A project takes any
/// character; a .gcha refuses one that `validate` finds an error in. Returns what the format could not hold.
[[nodiscard]] Result<Diagnostics> saveCharacter(const Character& character, const std::filesystem::path& file,
                                                const Progress& progress = {}, DefaultRoll roll = DefaultRoll::Applied);

/// Every extension that `saveCharacter` writes: lower case, each with its dot.
[[nodiscard]] std::vector<std::string_view> savableExtensions();
[[nodiscard]] bool isSavable(std::string_view extension);

} // namespace rigwright
