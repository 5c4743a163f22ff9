#include "core/mapping/ik_plane.hpp"

#include <cmath>

namespace rigwright {
namespace {

/// Less than this at rest is as likely to be knock knees or a modeller's slip as a preferred bend.
constexpr double leastRestBend = toRadians(10);

} // namespace

Vec3 normalInModel(const Chain& chain, const ModelPose& pose)
{
    // (M a) x (M b) = cofactor(M) (a x b).
    const Mat3 m = pose[chain.first].linear();
    Mat3 cofactor;
    cofactor << m.col(1).cross(m.col(2)), m.col(2).cross(m.col(0)), m.col(0).cross(m.col(1));
    const double size = cofactor.norm();
    return size > 0 ? directionOr(cofactor * chain.normalInFirst / size, Vec3::UnitX()) : Vec3::UnitX();
}

Vec3 normalInBone(const Vec3& normal, const Affine& modelFromBone)
{
    const Mat3 m = modelFromBone.linear();
    return directionOr(m.transpose() * normal * std::copysign(1.0, m.determinant()), Vec3::UnitX());
}

std::optional<Vec3> bendNormal(std::span<const Vec3> joints, double leastRadians)
{
    if (joints.size() < 3)
        return std::nullopt;
    Vec3 widest = Vec3::Zero();
    double bend = 0;
    for (const Vec3& middle : joints.subspan(1, joints.size() - 2)) {
        const Vec3 upper = middle - joints.front();
        const Vec3 lower = joints.back() - middle;
        // Of a hind leg's two opposite bends, the first (the knee) wins unless the other is clearly wider.
        if (const Vec3 normal = upper.cross(lower); normal.norm() > 1.5 * widest.norm()) {
            widest = normal;
            bend = angleBetween(upper, lower);
        }
    }
    if (bend < leastRadians || widest.isZero(0))
        return std::nullopt;
    return widest.normalized();
}

Vec3 naturalNormal(NodeType type, LimbKind kind, const Vec3& directionInCharacter)
{
    const Vec3 along = directionOr(directionInCharacter, -Vec3::UnitY());
    const Vec3 left = directionOr(rejectFrom(Vec3::UnitX(), along), along.unitOrthogonal());
    const bool grasps = kind == LimbKind::Arm || kind == LimbKind::Wing;
    if (type == NodeType::Pelvis || type == NodeType::Spine || (!grasps && kind != LimbKind::Leg))
        return left;
    // Where the middle joint goes as the chain folds; the normal is that x along.
    Vec3 bulge = grasps ? -Vec3::UnitZ() : Vec3(Vec3::UnitZ());
    if (type == NodeType::Effector || (!grasps && std::abs(along.y()) < 0.5))
        bulge = Vec3::UnitY(); // Knuckles, and the knees of a leg held out level.
    return directionOr(bulge.cross(along), left);
}

Chain makeChain(const Skeleton& skeleton, const ModelPose& restInCharacter, BoneIndex first, BoneIndex last,
                NodeType type, LimbKind kind)
{
    std::vector<Vec3> joints;
    for (const BoneIndex bone : pathBetween(skeleton, first, last))
        joints.emplace_back(restInCharacter[bone].translation());
    if (const auto& end = skeleton[last].endInBone; end && joints.size() < 3)
        joints.emplace_back(restInCharacter[last] * *end);

    Vec3 normal = naturalNormal(type, kind, joints.back() - joints.front());
    const bool onMidline = type == NodeType::Spine || kind == LimbKind::Head || kind == LimbKind::Tail;
    if (!onMidline)
        normal = bendNormal(joints, leastRestBend).value_or(normal);
    return {first, last, normalInBone(normal, restInCharacter[first])};
}

} // namespace rigwright
