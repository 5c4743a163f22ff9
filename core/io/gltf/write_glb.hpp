#pragma once

#include "core/base/diagnostic.hpp"
#include "core/base/progress.hpp"

namespace rigwright {

struct Character;

inline constexpr std::string_view glbExtension = ".glb";

/// Writes skeleton, skin, materials, blend shapes and clips as binary glTF 2.0, atomically. Bones keep their names,
/// axes and numbers, under one node that takes them to character space. Returns what the format could not hold.
[[nodiscard]] Result<Diagnostics> writeGlb(const Character& character, const std::filesystem::path& file,
                                           const Progress& progress = {});

} // namespace rigwright
