#pragma once

#include "core/base/progress.hpp"
#include "core/character/character.hpp"

#include <set>

namespace rigwright {

struct AddedMesh;

/// The stage of `evaluate` that turns the source's meshes into the character's: adds the added meshes, works out the
/// weights, and makes a blend shape of each smartskin key's vertices. It takes from `previous` whatever has the same
/// inputs. Returns whether it has finished.
[[nodiscard]] bool workSkin(Character& character, const Character& previous, Effort effort);

/// Null while its file cannot be read.
[[nodiscard]] const MeshFile* contentOf(const Character& character, const AddedMesh& added);

/// Those that have a weighting or smartskin moves, whether or not the character has them now.
[[nodiscard]] std::set<std::string> workedMeshNames(const Project& project);

/// The vertices of one of the character's meshes that no capsule reached, rising.
[[nodiscard]] std::span<const std::uint32_t> unreachedVertices(const Character& character, const Mesh& mesh);
/// How many of the painted vertices for the meshes of this name are not there.
[[nodiscard]] std::size_t strayPaintCount(const Character& character, std::string_view mesh);
/// How many of smartskin's moves for the meshes of this name found no vertex.
[[nodiscard]] std::size_t strayMoveCount(const Character& character, std::string_view mesh);

} // namespace rigwright
