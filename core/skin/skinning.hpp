#pragma once

#include "core/character/mesh.hpp"
#include "core/character/skeleton.hpp"

namespace rigwright {

/// Model-from-mesh for each of the mesh's joints. `modelFromSource` is the one that `pose` was made with.
[[nodiscard]] std::vector<Affine> skinningMatrices(const Mesh& mesh, const ModelPose& pose,
                                                   const Affine& modelFromSource);

/// Linear blend skinning of one vertex, without blend shapes.
[[nodiscard]] Vec3 skinnedPosition(const Geometry& geometry, std::span<const Affine> matrices, std::size_t vertex);

/// Every vertex of the mesh in the pose's space.
[[nodiscard]] std::vector<Vec3> skinnedPositions(const Mesh& mesh, const ModelPose& pose,
                                                 const Affine& modelFromSource);

} // namespace rigwright
