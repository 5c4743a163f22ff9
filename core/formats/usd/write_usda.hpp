#pragma once

#include "core/formats/common/extensions.hpp"
#include "core/formats/exchange/export_file.hpp"

namespace rigwright {

/// Writes a UsdSkel character in character space, with its materials, blend shapes, clips and crowd description.
/// Textures go in `textureFolder`, which is beside the file, and replace no other image. Returns what the format could
/// not hold.
[[nodiscard]] Result<Diagnostics> writeUsda(const Character& character, const std::filesystem::path& file,
                                            const std::filesystem::path& textureFolder, const Progress& progress = {});

class Crowd;

/// Writes the crowd's shot in the same way: each member is an instance of the character in its pick of variants, with
/// an animation of its own. One member's keys are in memory at a time.
[[nodiscard]] Result<Diagnostics> writeCrowdUsda(const Character& character, Crowd& crowd,
                                                 const std::filesystem::path& file,
                                                 const std::filesystem::path& textureFolder,
                                                 const Progress& progress = {});

} // namespace rigwright
