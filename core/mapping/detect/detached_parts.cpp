#include "core/mapping/detect/detached_parts.hpp"

#include "core/mapping/detect/degree.hpp"

namespace rigwright::detect {
namespace {

struct LimbEnd {
    const MappingNode* limb;
    Vec3 root;
    Vec3 joint;
    Vec3 tip;
    double length;

    [[nodiscard]] double distanceTo(const Vec3& point) const
    {
        const Vec3 along = tip - joint;
        const double place =
            std::clamp((point - joint).dot(along) / (along.squaredNorm() + negligible * negligible), 0.0, 1.0);
        return (point - joint - place * along).norm();
    }
};

LimbEnd limbEndOf(const Figure& figure, const MappingNode& limb)
{
    const std::vector<BoneIndex> bones = bonesOf(figure.evidence.character.skeleton, limb.extension);
    const Vec3 joint = figure[bones.back()].at;
    const Vec3 tip = pointsOf(figure, mainPath(figure, bones.back())).back();
    return {&limb, figure[bones.front()].at, joint, tip,
            std::max(lengthOf(pointsOf(figure, bones)), figure[bones.front()].reach)};
}

} // namespace

std::vector<DetachedPart> findDetachedParts(const Figure& figure, const Mapping& mapping)
{
    const PerBone<BoneUse> uses = boneUses(figure.evidence.character.skeleton, mapping);
    const BoneIndex pelvis = findPelvis(mapping)->extension->first;
    std::vector<LimbEnd> ends;
    for (const MappingNode* limb : nodesOfType(mapping, NodeType::Limb))
        ends.push_back(limbEndOf(figure, *limb));

    PerBone<bool> carriesMapped(figure.joints.size(), false);
    for (const BoneIndex bone : figure.evidence.bones | std::views::reverse)
        if (const auto parent = figure[bone].parent; parent && (uses[bone].node || carriesMapped[bone]))
            carriesMapped[*parent] = true;

    std::vector<DetachedPart> parts;
    PerBone<bool> follows(figure.joints.size(), false); // A limb already, by its place in the hierarchy.
    for (const BoneIndex bone : figure.evidence.bones) {
        const Joint& joint = figure[bone];
        const BoneState state = uses[bone].state;
        follows[bone] =
            (joint.parent && follows[*joint.parent]) || uses[bone].roll || state == BoneState::LimbExtension;
        if (follows[bone] || state != BoneState::Unmapped || carriesMapped[bone] || joint.skin == 0 || ends.empty())
            continue;
        const LimbEnd& end =
            *std::ranges::min_element(ends, {}, [&](const LimbEnd& each) { return each.distanceTo(joint.at); });
        // What hangs from the trunk and merely passes near a hand or a foot is a skirt or a scabbard.
        const bool fromAfar =
            !figure.descendsFrom(bone, pelvis) || (end.limb->kind == LimbKind::Leg && joint.link > 0.6 * end.length);
        const double slack = end.limb->kind == LimbKind::Head ? 0.15 : 0.45 * end.length;
        const bool atEnd = end.root == end.joint || end.distanceTo(joint.at) < (joint.at - end.root).norm();
        if (fromAfar && atEnd && end.distanceTo(joint.at) < slack) {
            parts.push_back({bone, end.limb->id});
            follows[bone] = true;
        }
    }
    return parts;
}

} // namespace rigwright::detect
