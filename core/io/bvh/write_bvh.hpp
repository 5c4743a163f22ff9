#pragma once

#include "core/io/exchange/export_file.hpp"

namespace rigwright {

inline constexpr std::string_view bvhExtension = ".bvh";

/// Writes the skeleton and the first clip, in centimetres along the axes of character space, with the rest pose at zero
/// rotation. Returns what the format could not hold.
[[nodiscard]] Result<Diagnostics> writeBvh(const Character& character, const std::filesystem::path& file,
                                           const Progress& progress = {}, DefaultRoll roll = DefaultRoll::Applied);

} // namespace rigwright
