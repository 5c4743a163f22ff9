#pragma once

#include "core/character/character.hpp"

#include <set>

namespace rigwright {

/// Brings `meshes` and `materials` up to date with the skin settings and the bones: adds the added meshes, works out
/// the weights, and makes a blend shape of each smartskin key's vertices.
///
/// It first takes off what its last run put on, and regards any mesh that it did not make as fresh from the source. So
/// call it after any change to the settings, bones or meshes; it is quick where nothing that matters has changed.
/// The character must pass `checkIntegrity`.
void rebuildSkin(Character& character);

/// Those that have a weighting or smartskin moves, whether or not the character has them now.
[[nodiscard]] std::set<std::string> workedMeshNames(const Character& character);

/// The vertices of one of the character's meshes that no capsule reached, rising.
[[nodiscard]] std::span<const std::uint32_t> unreachedVertices(const Character& character, const Mesh& mesh);
/// How many of smartskin's moves for the meshes of this name found no vertex.
[[nodiscard]] std::size_t strayMoveCount(const Character& character, std::string_view mesh);

} // namespace rigwright
