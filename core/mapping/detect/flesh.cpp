#include "core/mapping/detect/flesh.hpp"

#include <algorithm>
#include <cmath>

namespace rigwright::detect {
namespace {

/// Stray weights from automatic binding say nothing about what a bone is for.
constexpr float leastWeight = 0.05F;

struct Moments {
    double weight = 0;
    Vec3 sum = Vec3::Zero();
    Mat3 squares = Mat3::Zero();
};

std::vector<Moments> momentsInMesh(const Mesh& mesh)
{
    const Geometry& geometry = *mesh.geometry;
    std::vector<Moments> joints(mesh.joints.size());
    for (std::size_t vertex = 0; vertex < geometry.positions.size(); ++vertex) {
        const Vec3 position = geometry.positions[vertex].cast<double>();
        const Mat3 square = position * position.transpose();
        for (const Influence& influence : geometry.influencesOf(vertex)) {
            if (influence.weight < leastWeight)
                break;
            Moments& joint = joints[influence.joint];
            joint.weight += influence.weight;
            joint.sum += position * influence.weight;
            joint.squares += square * influence.weight;
        }
    }
    return joints;
}

void addMoved(Moments& total, const Moments& part, const Affine& move)
{
    const Vec3 shift = move.translation();
    const Vec3 turned = move.linear() * part.sum;
    total.weight += part.weight;
    total.sum += turned + shift * part.weight;
    total.squares += move.linear() * part.squares * move.linear().transpose() + turned * shift.transpose() +
                     shift * (turned + shift * part.weight).transpose();
}

} // namespace

PerBone<Flesh> measureFlesh(std::span<const Mesh> meshes, std::size_t boneCount)
{
    PerBone<Moments> bones(boneCount);
    double total = 0;
    for (const Mesh& mesh : meshes) {
        const std::vector<Moments> joints = momentsInMesh(mesh);
        for (std::size_t joint = 0; joint < joints.size(); ++joint) {
            if (const auto bone = mesh.joints[joint].bone; bone && joints[joint].weight > 0) {
                addMoved(bones[*bone], joints[joint], mesh.joints[joint].boneFromMesh);
                total += joints[joint].weight;
            }
        }
    }

    PerBone<Flesh> flesh(boneCount);
    for (const BoneIndex bone : bones.indices()) {
        const Moments& moments = bones[bone];
        if (moments.weight <= 0 || !moments.squares.allFinite())
            continue;
        const Vec3 centre = moments.sum / moments.weight;
        flesh[bone] = {moments.weight / total, centre, moments.squares / moments.weight - centre * centre.transpose()};
    }
    return flesh;
}

CrossSection crossSection(const Mat3& covariance, const Vec3& unitAlong)
{
    // The eigenvalues of the covariance in the plane square to the bone.
    const Vec3 u = unitAlong.unitOrthogonal();
    const Vec3 v = unitAlong.cross(u);
    const double uu = u.dot(covariance * u);
    const double vv = v.dot(covariance * v);
    const double radius = std::hypot((uu - vv) / 2, u.dot(covariance * v));
    const double mean = (uu + vv) / 2;
    return {std::sqrt(std::max(0.0, mean + radius)), std::sqrt(std::max(0.0, mean - radius))};
}

} // namespace rigwright::detect
