#pragma once

#include "core/character/character.hpp"
#include "core/io/gcha/output.hpp"

/// Mesh variants are a .gcha's asset groups. Its one main group, named after the character, wears whatever is in no
/// other, so that group is made on writing and taken away on reading.
namespace rigwright::gcha {

/// Unset if the groups hold one another in a loop.
[[nodiscard]] std::optional<std::vector<VariantGroup>> readVariants(const Input& input);

/// Fills the empty lists of groups, once the meshes are listed. Returns the members that are not among those.
std::vector<std::string> writeVariants(Output& output, const Character& character);

} // namespace rigwright::gcha
