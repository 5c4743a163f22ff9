#pragma once

#include "core/character/mesh.hpp"
#include "core/skin/skin_settings.hpp"

/// Between a smartskin key's moves and a mesh's vertices.
namespace rigwright {

/// All of the key's moves for the meshes of one name.
[[nodiscard]] std::vector<VertexMove> movesOf(const SmartKey& key, std::string_view mesh);
void setMoves(SmartKey& key, const std::string& mesh, std::span<const VertexMove> moves);

/// For each vertex, the move that is for it: the nearest, if that is within a hair of it.
[[nodiscard]] std::vector<std::optional<std::uint32_t>> matchMoves(const Geometry& geometry,
                                                                   std::span<const VertexMove> moves);

/// The same for any places in the mesh's own space.
[[nodiscard]] std::vector<std::optional<std::uint32_t>> matchPlaces(const Geometry& geometry,
                                                                    std::span<const Vec3f> places);

/// The blend shape that makes the matched moves, and turns the normals as they turn the surface.
[[nodiscard]] BlendShape shapeOfMoves(const Geometry& geometry, std::span<const VertexMove> moves,
                                      std::span<const std::optional<std::uint32_t>> matches);

} // namespace rigwright
