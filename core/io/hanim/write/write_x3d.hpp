#pragma once

#include "core/io/exchange/export_file.hpp"

namespace rigwright {

inline constexpr std::string_view x3dExtension = ".x3d";

/// Writes the character as an H-Anim figure in X3D's XML encoding, by its `HanimSettings`, atomically.
/// Returns what the format could not hold.
[[nodiscard]] Result<Diagnostics> writeX3d(const Character& character, const std::filesystem::path& file,
                                           const Progress& progress = {}, DefaultRoll roll = DefaultRoll::Applied);

} // namespace rigwright
