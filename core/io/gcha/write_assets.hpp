#pragma once

#include "core/character/character.hpp"
#include "core/io/gcha/output.hpp"

namespace rigwright::gcha {

/// Appends the lists of groups, meshes, geometry files and shading. A carried file's own are kept.
/// Returns what the user should know about the geometry file.
Diagnostics writeAssets(Output& output, const Input& carried, const Character& character,
                        const std::filesystem::path& file);

} // namespace rigwright::gcha
