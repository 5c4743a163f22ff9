#pragma once

#include "core/io/exchange/export_file.hpp"

namespace rigwright {

inline constexpr std::string_view glbExtension = ".glb";

/// Writes skeleton, skin, materials, blend shapes, clips and the crowd description as binary glTF 2.0. Bones keep their
/// names, axes and numbers, under one node that takes them to character space. Returns what the format could not hold.
[[nodiscard]] Result<Diagnostics> writeGlb(const Character& character, const std::filesystem::path& file,
                                           const Progress& progress = {}, DefaultRoll roll = DefaultRoll::Applied);

} // namespace rigwright
