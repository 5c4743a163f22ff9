#pragma once

#include "core/character/mesh.hpp"
#include "core/character/skeleton.hpp"

namespace rigwright {

/// Model-from-mesh for each of the mesh's joints. `modelFromSource` is the one that `pose` was made with.
[[nodiscard]] std::vector<Affine> skinningMatrices(const Mesh& mesh, const ModelPose& pose,
                                                   const Affine& modelFromSource);

/// The blend of a vertex's matrices.
[[nodiscard]] Affine blendedMatrix(const Geometry& geometry, std::span<const Affine> matrices, std::size_t vertex);

/// A skinning matrix taken apart for dual-quaternion blending: a stretch, and then a turn and a move.
struct DualMatrix {
    explicit DualMatrix(const Affine& matrix);
    Mat3 stretch;
    Quat real;
    Quat dual;
};

/// Linear blend skinning of one vertex, without blend shapes.
[[nodiscard]] Vec3 skinnedPosition(const Geometry& geometry, std::span<const Affine> matrices, std::size_t vertex);

/// Every vertex of the mesh in the pose's space, by dual quaternions where the mesh asks for them.
[[nodiscard]] std::vector<Vec3> skinnedPositions(const Mesh& mesh, const ModelPose& pose,
                                                 const Affine& modelFromSource);

/// The box round a few thousand of the mesh's vertices: enough to frame a view by, and quick for any mesh.
[[nodiscard]] Bounds roughSkinBounds(const Mesh& mesh, const ModelPose& pose, const Affine& modelFromSource);

/// The share of each of a shape's in-betweens in its offsets at this weight, and last that of the full shape.
[[nodiscard]] std::vector<float> stageShares(const BlendShape& shape, float weight);

struct ShapedVertices {
    std::vector<Vec3f> positions;
    std::vector<Vec3f> normals; ///< Not of unit length where a shape has turned them.
};

/// The vertices in the mesh's own space, before skinning, given a weight for each blend shape.
[[nodiscard]] ShapedVertices applyBlendShapes(const Geometry& geometry, std::span<const float> weights);

/// The bone that carries all of the mesh, if one does.
[[nodiscard]] std::optional<BoneIndex> rigidBoneOf(const Mesh& mesh);

} // namespace rigwright
