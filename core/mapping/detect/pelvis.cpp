#include "core/mapping/detect/pelvis.hpp"

#include "core/mapping/detect/degree.hpp"

namespace rigwright::detect {
namespace {

using Sockets = std::vector<std::optional<BoneIndex>>;

/// The lowest bone that all of them descend from.
std::optional<BoneIndex> commonAncestor(const Figure& figure, const Sockets& sockets)
{
    std::optional<BoneIndex> ancestor = sockets.front();
    for (const auto& socket : sockets)
        while (ancestor && (!socket || !figure.descendsFrom(*socket, *ancestor)))
            ancestor = figure[*ancestor].parent;
    return ancestor;
}

bool isInBody(const View& view, const BodyPlan& plan, BoneIndex bone)
{
    if (view.figure.evidence.character.skeleton[bone].type == BoneType::Group)
        return false;
    if (plan.legs().empty())
        return true;
    const Stance& hind = plan.legs().front().stance;
    const double distance = (view.at(bone) - hind.station()).norm();
    const bool onFloor = view.at(bone).y() - hind.low < 0.35 * (hind.base.y() - hind.low);
    const double reach = std::max(hind.length(), (plan.legs().back().stance.station() - hind.station()).norm());
    return distance < 0.1 * hind.length() || (!onFloor && view.trunk.exteriorDistance(view.at(bone)) < reach);
}

/// Some rigs hang the thighs from the first bone of the spine, a hand's breadth above the pelvis.
BoneIndex stepDownToHips(const View& view, const BodyPlan& plan, BoneIndex hub)
{
    const auto parent = view.figure[hub].parent;
    if (!plan.upright || plan.legs().size() != 1 || !parent || !isInBody(view, plan, *parent))
        return hub;
    const Stance& legs = plan.legs().front().stance;
    const Vec3 offset = view.at(hub) - legs.station();
    const bool nearer =
        offset.y() > 0.04 * legs.length() && (view.at(*parent) - legs.station()).norm() < 0.4 * offset.norm();
    return nearer && (!view.figure.skinned || view.figure[*parent].skin > 0) ? *parent : hub;
}

/// For limbs that hang from a root: the midline joint nearest the hips, and by preference one on the way to the head.
BoneIndex nearestToHips(const View& view, const BodyPlan& plan)
{
    const Figure& figure = view.figure;
    const Vec3 hips = plan.legs().empty() ? view.trunk.center() : plan.legs().front().stance.station();
    PerBone<bool> inLimb = view.symmetry.paired;
    for (const Verdict& limb : plan.limbs)
        if (limb.stance.girdle->alone())
            for (const BoneIndex bone :
                 figure.evidence.hierarchy.subtree(limb.stance.girdle->members.front().bones.front()))
                inLimb[bone] = true;
    const auto cost = [&](BoneIndex bone) {
        const bool towardsHead = plan.head && figure.descendsFrom(plan.head->path.back(), bone);
        // Steps of distance, so that of joints in one place the first wins, which is the topmost.
        const double distance = std::round((view.at(bone) - hips).norm() / 0.01) * 0.01;
        return distance - (plan.head && plan.head->confidence > 0 ? 0 : figure[bone].skin) + (towardsHead ? 0 : 0.15) +
               (figure[bone].bare || figure[bone].children.empty() ? 0.3 : 0) + (isInBody(view, plan, bone) ? 0 : 1) +
               (inLimb[bone] ? 100 : 0);
    };
    return std::ranges::min(figure.evidence.bones, {}, cost);
}

} // namespace

Pelvis findPelvis(const View& view, const BodyPlan& plan)
{
    const Figure& figure = view.figure;
    if (const auto pinned = figure.evidence.pinnedPelvis)
        return {*pinned, {1, "pinned as the pelvis"}};

    Sockets sockets;
    for (const Verdict& limb : plan.limbs)
        sockets.push_back(limb.stance.girdle->socket);
    for (const auto& end : {plan.head, plan.tail})
        if (end && end->confidence > 0)
            sockets.push_back(figure[end->path.front()].parent);
    if (sockets.empty())
        return {firstOfBody(figure, figure.roots.front()),
                {0.3, "the first joint of a skeleton with no limbs, head or tail"}};

    if (const auto hub = commonAncestor(figure, sockets); hub && isInBody(view, plan, *hub)) {
        if (plan.legs().empty())
            return {*hub, {0.7, "the joint that carries the rest of a body without legs"}};
        const BoneIndex pelvis = stepDownToHips(view, plan, *hub);
        return {pelvis,
                {0.98, pelvis == *hub ? "the joint where the legs and the trunk meet" : "the joint between the hips"}};
    }
    // Only the tail or a limb further up may hang from outside the body.
    if (!plan.legs().empty() && plan.head) {
        const Sockets main{plan.legs().front().stance.girdle->socket, figure[plan.head->path.front()].parent};
        if (const auto hub = commonAncestor(figure, main); hub && isInBody(view, plan, *hub))
            return {*hub, {0.85, "the joint where the legs and the trunk meet"}};
        if (const auto socket = main.front(); socket && figure[*socket].skin > 0 && isInBody(view, plan, *socket))
            return {*socket, {0.75, "the joint that carries the hind legs"}};
    }
    return {nearestToHips(view, plan),
            {0.75, "the joint nearest the hips, since the limbs hang from a root outside the body"}};
}

} // namespace rigwright::detect
