#include "core/skin/skinning.hpp"

namespace rigwright {

std::vector<Affine> skinningMatrices(const Mesh& mesh, const ModelPose& pose, const Affine& modelFromSource)
{
    std::vector<Affine> matrices;
    matrices.reserve(mesh.joints.size());
    for (const SkinJoint& joint : mesh.joints)
        matrices.push_back((joint.bone ? pose[*joint.bone] : modelFromSource) * joint.boneFromMesh);
    return matrices;
}

Vec3 skinnedPosition(const Geometry& geometry, std::span<const Affine> matrices, std::size_t vertex)
{
    const Vec3 positionInMesh = geometry.positions[vertex].cast<double>();
    Vec3 position = Vec3::Zero();
    for (const Influence& influence : geometry.influencesOf(vertex))
        if (influence.weight > 0)
            position += (matrices[influence.joint] * positionInMesh) * influence.weight;
    return position;
}

std::vector<Vec3> skinnedPositions(const Mesh& mesh, const ModelPose& pose, const Affine& modelFromSource)
{
    const std::vector<Affine> matrices = skinningMatrices(mesh, pose, modelFromSource);
    std::vector<Vec3> positions(mesh.geometry->positions.size());
    for (std::size_t vertex = 0; vertex < positions.size(); ++vertex)
        positions[vertex] = skinnedPosition(*mesh.geometry, matrices, vertex);
    return positions;
}

} // namespace rigwright
