#include "core/character/skinning.hpp"

#include <algorithm>

namespace rigwright {
namespace {

Vec3 dualPosition(const Geometry& geometry, std::span<const DualMatrix> matrices, std::size_t vertex)
{
    const auto influences = geometry.influencesOf(vertex);
    Mat3 stretch = Mat3::Zero();
    Eigen::Vector4d real = Eigen::Vector4d::Zero();
    Eigen::Vector4d dual = real;
    for (const auto& [joint, weight] : influences) {
        const DualMatrix& own = matrices[joint];
        const double sameWayRound = std::copysign(weight, own.real.dot(matrices[influences[0].joint].real));
        stretch += own.stretch * weight;
        real += own.real.coeffs() * sameWayRound;
        dual += own.dual.coeffs() * sameWayRound;
    }
    const Quat turn(real / real.norm());
    return turn * (stretch * geometry.positions[vertex].cast<double>()) +
           2 * (Quat(dual / real.norm()) * turn.conjugate()).vec();
}

} // namespace

DualMatrix::DualMatrix(const Affine& matrix) : real(decompose(matrix).rotation)
{
    const Vec3 half = matrix.translation() / 2;
    stretch = real.conjugate() * matrix.linear();
    dual = Quat(0, half.x(), half.y(), half.z()) * real;
}

Affine blendedMatrix(const Geometry& geometry, std::span<const Affine> matrices, std::size_t vertex)
{
    Affine sum(Eigen::Matrix4d::Zero());
    for (const auto& [joint, weight] : geometry.influencesOf(vertex))
        if (weight > 0)
            sum.matrix() += matrices[joint].matrix() * weight;
    sum.makeAffine();
    return sum;
}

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
    for (const Influence& influence : geometry.influencesOf(vertex)) {
        if (!(influence.weight > 0))
            continue;
        // By parts, as Eigen would otherwise call a product of four rows by four columns.
        const Affine& matrix = matrices[influence.joint];
        position += (matrix.linear().lazyProduct(positionInMesh) + matrix.translation()) * influence.weight;
    }
    return position;
}

std::vector<Vec3> skinnedPositions(const Mesh& mesh, const ModelPose& pose, const Affine& modelFromSource)
{
    const std::vector<Affine> matrices = skinningMatrices(mesh, pose, modelFromSource);
    std::vector<Vec3> positions(mesh.geometry->positions.size());
    for (std::size_t vertex = 0; vertex < positions.size(); ++vertex)
        positions[vertex] = skinnedPosition(*mesh.geometry, matrices, vertex);
    const std::vector<float>& shares = mesh.geometry->dualQuaternionShares;
    if (shares.empty())
        return positions;
    const std::vector<DualMatrix> duals(matrices.begin(), matrices.end());
    for (std::size_t vertex = 0; vertex < positions.size(); ++vertex)
        positions[vertex] += (dualPosition(*mesh.geometry, duals, vertex) - positions[vertex]) * shares[vertex];
    return positions;
}

Bounds roughSkinBounds(const Mesh& mesh, const ModelPose& pose, const Affine& modelFromSource)
{
    const std::vector<Affine> matrices = skinningMatrices(mesh, pose, modelFromSource);
    const std::size_t count = mesh.geometry->positions.size();
    Bounds bounds;
    for (std::size_t vertex = 0; vertex < count; vertex += 1 + count / 4000)
        bounds.extend(skinnedPosition(*mesh.geometry, matrices, vertex));
    return bounds;
}

std::vector<float> stageShares(const BlendShape& shape, float weight)
{
    const std::size_t full = shape.inBetweens.size();
    std::vector<std::pair<float, std::size_t>> stages{{1, full}, {0, full + 1}}; // The base mesh has no offsets.
    for (std::size_t i = 0; i < full; ++i)
        stages.emplace_back(shape.inBetweens[i].weight, i);
    std::ranges::sort(stages);
    const auto above = std::lower_bound(stages.begin() + 1, stages.end() - 1, std::pair(weight, std::size_t{0}));
    const auto below = above - 1;
    std::vector<float> shares(stages.size());
    shares[above->second] = (weight - below->first) / (above->first - below->first);
    shares[below->second] = 1 - shares[above->second];
    shares.pop_back();
    return shares;
}

ShapedVertices applyBlendShapes(const Geometry& geometry, std::span<const float> weights)
{
    ShapedVertices shaped{geometry.positions, geometry.normals};
    for (std::size_t i = 0; i < weights.size(); ++i) {
        const BlendShape& shape = geometry.blendShapes[i];
        const std::vector<float> shares = stageShares(shape, weights[i]);
        for (std::size_t k = 0; weights[i] != 0 && k < shape.vertices.size(); ++k) {
            shaped.positions[shape.vertices[k]] += shape.positionOffsets[k] * shares.back();
            for (std::size_t stage = 0; stage < shape.inBetweens.size(); ++stage)
                shaped.positions[shape.vertices[k]] += shape.inBetweens[stage].positionOffsets[k] * shares[stage];
            if (!shape.normalOffsets.empty())
                shaped.normals[shape.vertices[k]] += shape.normalOffsets[k] * weights[i];
        }
    }
    return shaped;
}

std::optional<BoneIndex> rigidBoneOf(const Mesh& mesh)
{
    const std::vector<Influence>& influences = mesh.geometry->influences;
    const auto bone = influences.empty() ? std::nullopt : mesh.joints[influences.front().joint].bone;
    const auto isOnIt = [&](const Influence& each) { return each.weight == 0 || mesh.joints[each.joint].bone == bone; };
    return std::ranges::all_of(influences, isOnIt) ? bone : std::nullopt;
}

} // namespace rigwright
