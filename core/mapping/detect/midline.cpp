#include "core/mapping/detect/midline.hpp"

#include "core/mapping/detect/degree.hpp"

namespace rigwright::detect {
namespace {

bool isLeg(const Verdict& limb)
{
    return limb.kind == LimbKind::Leg;
}

} // namespace

bool standsUpright(const View& view, std::span<const Verdict> limbs)
{
    const auto backwards = limbs | std::views::reverse;
    const auto front = std::ranges::find_if(backwards, isLeg);
    if (front == backwards.end())
        return view.trunk.sizes().y() > view.trunk.sizes().z();
    if (steepness(front->stance.base, view.crown) < 0.5)
        return false;
    const bool armed = std::ranges::any_of(limbs, [&](const Verdict& limb) {
        return limb.kind == LimbKind::Arm && steepness(front->stance.base, limb.stance.base) > 0.5;
    });
    return armed || (std::ranges::count_if(limbs, isLeg) == 1 && view.trunk.sizes().y() > 0.7 * view.trunk.sizes().z());
}

bool includes(std::span<const Verdict> limbs, LimbKind kind)
{
    return std::ranges::find(limbs, kind, &Verdict::kind) != limbs.end();
}

std::vector<BoneIndex> freeBranches(const View& view, std::span<const Verdict> limbs)
{
    const Figure& figure = view.figure;
    PerBone<bool> taken(figure.joints.size(), false);
    std::vector<BoneIndex> core;
    const auto addWithAncestors = [&](std::optional<BoneIndex> bone) {
        for (; bone && !taken[*bone]; bone = figure[*bone].parent) {
            taken[*bone] = true;
            core.push_back(*bone);
        }
    };
    for (const Verdict& limb : limbs)
        // Ears that are pinned as limbs do not make a chest of the head.
        if (limb.stance.girdle->pinnedKind() != LimbKind::Other)
            addWithAncestors(limb.stance.girdle->socket);
    addWithAncestors(figure.evidence.pinnedPelvis);
    if (core.empty())
        addWithAncestors(firstOfBody(figure, figure.roots.front()));
    for (const Verdict& limb : limbs)
        for (const Appendage& member : limb.stance.girdle->members)
            taken[member.bones.front()] = true;

    std::vector<BoneIndex> branches;
    const auto isFree = [&](BoneIndex bone) { return !taken[bone] && !view.symmetry.paired[bone]; };
    std::ranges::copy_if(figure.roots, std::back_inserter(branches), isFree);
    for (const BoneIndex bone : core)
        std::ranges::copy_if(figure[bone].children, std::back_inserter(branches), isFree);
    // A rig may keep its skinned spine under one root and the controls that carry its limbs under another.
    for (BoneIndex& branch : branches)
        if (!figure[branch].parent && figure.skinned)
            branch = firstOfBody(figure, branch);
    std::erase_if(branches, [&](BoneIndex bone) { return !isFree(bone); });
    return branches;
}

double gapTo(const View& view, std::span<const Verdict> limbs, BoneIndex branch)
{
    const Joint& joint = view.figure[branch];
    double gap = joint.parent ? joint.link : 1;
    for (const Verdict& limb : limbs)
        gap = std::min(gap, (view.at(branch) - limb.stance.station()).norm());
    return gap;
}

double massOf(const Figure& figure, BoneIndex bone)
{
    return figure.skinned ? figure[bone].skinBelow
                          : static_cast<double>(figure[bone].count) / static_cast<double>(figure.evidence.bones.size());
}

BoneIndex firstOfBody(const Figure& figure, BoneIndex root)
{
    BoneIndex bone = root;
    while (!figure[bone].children.empty()) {
        const Joint& joint = figure[bone];
        const Joint& next = figure[joint.children.front()];
        const bool single =
            std::ranges::count_if(joint.children, [&](BoneIndex child) { return !figure[child].bare; }) == 1;
        const bool group = figure.evidence.character.skeleton[bone].type == BoneType::Group;
        const bool stalk = !next.children.empty() && !joint.parent &&
                           (next.link < negligible || next.link > 2 * figure[next.children.front()].link);
        if (!group && !(single && (figure.skinned ? joint.skin == 0 : stalk)))
            break;
        bone = joint.children.front();
    }
    return bone;
}

} // namespace rigwright::detect
