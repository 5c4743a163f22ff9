#include "core/mapping/detect/trunk.hpp"

#include "core/mapping/detect/degree.hpp"
#include "core/mapping/detect/head.hpp"
#include "core/mapping/detect/pelvis.hpp"

namespace rigwright::detect {
namespace {

using Path = std::vector<BoneIndex>;

/// Down to `bone`, from just below the first ancestor that is `taken`.
Path pathDownTo(const Figure& figure, const PerBone<bool>& taken, std::optional<BoneIndex> bone)
{
    Path path;
    for (; bone && !taken[*bone]; bone = figure[*bone].parent)
        path.push_back(*bone);
    std::ranges::reverse(path);
    return path;
}

/// The limbs nearest the head, which mark the chest; none if those are the hind legs.
const Stance* shouldersOf(const BodyPlan& plan)
{
    const Stance* shoulders = nullptr;
    for (const Verdict& limb : std::span(plan.limbs).subspan(plan.legs().empty() ? 0 : 1)) {
        const auto distance = [&](const Stance& stance) { return (stance.station() - plan.head->tip).norm(); };
        if (limb.kind != LimbKind::Other && limb.kind != LimbKind::Tail &&
            (!shoulders || distance(limb.stance) < distance(*shoulders)))
            shoulders = &limb.stance;
    }
    return shoulders;
}

/// Where the arms do not hang from the spine, the head's branch is the whole trunk; the skull is above the shoulders.
BoneIndex skullOf(const View& view, const BodyPlan& plan)
{
    std::span path(plan.head->path);
    if (const Stance* shoulders = shouldersOf(plan); shoulders && plan.upright)
        while (path.size() > 1 && view.at(path.front()).y() < shoulders->base.y() - 0.03 &&
               view.at(path[1]).y() > view.at(path.front()).y())
            path = path.subspan(1);
    return path[findSkull(view.figure, view.symmetry, path)];
}

/// How many bones on the way to the skull are spine and not neck.
std::size_t spineLength(const View& view, const BodyPlan& plan, const Path& toSkull)
{
    const auto branch = std::ranges::find(toSkull, plan.head->path.front());
    const auto carrying = static_cast<std::size_t>(branch == toSkull.end() ? 0 : branch - toSkull.begin());
    const Stance* shoulders = shouldersOf(plan);
    if (!shoulders)
        return plan.legs().empty() ? carrying : std::max(carrying, toSkull.size() / 2);

    const Vec3 hips = plan.legs().empty() ? view.trunk.center() : plan.legs().front().stance.station();
    const Vec3 along = plan.upright ? Vec3::UnitY() : directionOr(shoulders->station() - hips, Vec3::UnitZ());
    const auto pastShoulders = [&](std::size_t i) {
        return (view.at(toSkull[i]) - shoulders->station()).dot(along) > 0.015;
    };
    if (plan.upright && carrying > 0 && toSkull[carrying - 1] == shoulders->girdle->socket) {
        // Some rigs hang the clavicles from the neck. A column with every vertebra has short links all the way.
        const bool fromNeck = carrying > 1 && toSkull.size() - carrying <= 4 && pastShoulders(carrying - 1) &&
                              (carrying + 1 == toSkull.size() || view.figure[toSkull[carrying]].link < 0.08);
        return carrying - (fromNeck ? 1 : 0);
    }
    std::size_t length = carrying;
    while (length + 1 < toSkull.size() && !pastShoulders(length))
        ++length;
    return length;
}

/// A centaur's back is one spine and its torso another.
std::vector<Path> splitAtWithers(const BodyPlan& plan, const Path& spine)
{
    if (plan.upright && plan.legs().size() > 1) {
        const auto withers = std::ranges::find(spine, plan.legs().back().stance.girdle->socket,
                                               [](BoneIndex bone) { return std::optional(bone); });
        if (withers != spine.end())
            return {{spine.begin(), withers + 1}, {withers + 1, spine.end()}};
    }
    return {spine};
}

/// Where neck, legs and back all hang from one hub, the back is a branch of its own, from the hips to the shoulders.
Path findLooseBack(const View& view, const BodyPlan& plan, const PerBone<bool>& taken, BoneIndex pelvis)
{
    if (plan.limbs.size() < 2 || plan.legs().empty())
        return {};
    const Vec3 hips = plan.legs().front().stance.station();
    const Vec3 back = plan.limbs[std::max<std::size_t>(plan.legs().size() - 1, 1)].stance.station() - hips;
    for (const BoneIndex child : view.figure[pelvis].children) {
        if (taken[child] || view.symmetry.paired[child] || view.figure[child].bare)
            continue;
        Path path = mainPath(view.figure, child);
        const Vec3 run = view.endOf(path.back()) - view.at(child);
        if (angleBetween(run, back) < toRadians(30) && run.norm() > 0.3 * back.norm() &&
            (view.at(child) - hips).norm() < 0.6 * back.norm()) {
            std::erase_if(path,
                          [&](BoneIndex bone) { return isBareTip(view.figure, bone) || view.symmetry.paired[bone]; });
            return path;
        }
    }
    return {};
}

} // namespace

Trunk findTrunk(const View& view, const BodyPlan& plan)
{
    const Figure& figure = view.figure;
    auto [pelvis, assessment] = findPelvis(view, plan);
    Trunk trunk{pelvis, std::move(assessment)};

    PerBone<bool> taken(figure.joints.size(), false);
    const auto take = [&](const Path& path) {
        for (const BoneIndex bone : path)
            taken[bone] = true;
    };
    const auto addSpine = [&](const Path& path) {
        take(path);
        if (!path.empty())
            trunk.spines.push_back(path);
    };
    take(pathDownTo(figure, taken, pelvis));

    if (plan.head && plan.head->confidence > 0) {
        if (const Path toSkull = pathDownTo(figure, taken, skullOf(view, plan)); !toSkull.empty()) {
            const auto neck = toSkull.begin() + static_cast<std::ptrdiff_t>(
                                                    std::min(spineLength(view, plan, toSkull), toSkull.size() - 1));
            for (const Path& spine : splitAtWithers(plan, {toSkull.begin(), neck}))
                addSpine(spine);
            trunk.head = {neck, toSkull.end()};
            take(trunk.head);
        }
    }
    for (const Verdict& limb : plan.limbs) {
        // A bone that only divides the hips from the waist is no spine.
        const Path path = pathDownTo(figure, taken, limb.stance.girdle->socket);
        const bool controls = figure.skinned && !trunk.spines.empty() &&
                              std::ranges::none_of(path, [&](BoneIndex bone) { return figure[bone].skin > 0; });
        if (!path.empty() && !controls && (view.at(path.back()) - view.at(pelvis)).norm() > 0.25 * limb.stance.length())
            addSpine(path);
        for (const Appendage& member : limb.stance.girdle->members)
            taken[member.bones.front()] = true;
    }
    if (plan.tail)
        take(plan.tail->path);
    if (!plan.upright)
        addSpine(findLooseBack(view, plan, taken, pelvis));
    return trunk;
}

} // namespace rigwright::detect
