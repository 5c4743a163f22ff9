#include "core/mapping/detect/ends.hpp"

#include "core/mapping/detect/degree.hpp"

#include <cmath>

namespace rigwright::detect {
namespace {

bool isLeg(const Verdict& limb)
{
    return limb.kind == LimbKind::Leg;
}

/// The midline branches that hang from the bones which carry the limbs.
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
        addWithAncestors(firstOfBody(figure));
    for (const Verdict& limb : limbs)
        for (const Appendage& member : limb.stance.girdle->members)
            taken[member.bones.front()] = true;

    std::vector<BoneIndex> branches;
    const auto isFree = [&](BoneIndex bone) { return !taken[bone] && !view.symmetry.paired[bone]; };
    std::ranges::copy_if(figure.roots, std::back_inserter(branches), isFree);
    for (const BoneIndex bone : core)
        std::ranges::copy_if(figure[bone].children, std::back_inserter(branches), isFree);
    return branches;
}

/// How far a branch starts from the body. A control hangs from a root, however far away it stands.
double gapTo(const View& view, std::span<const Verdict> limbs, BoneIndex branch)
{
    const Joint& joint = view.figure[branch];
    double gap = joint.parent ? joint.link : 1;
    for (const Verdict& limb : limbs)
        gap = std::min(gap, (view.at(branch) - limb.stance.station()).norm());
    return gap;
}

/// Whether a branch hangs above the joint that carries the legs: from a root, and so outside the body proper.
bool isOutsideBody(const Figure& figure, std::span<const Verdict> limbs, BoneIndex branch)
{
    return std::ranges::any_of(limbs, isLeg) && std::ranges::none_of(limbs, [&](const Verdict& limb) {
               const auto socket = limb.stance.girdle->socket;
               return !socket || figure.descendsFrom(branch, *socket);
           });
}

double massOf(const Figure& figure, BoneIndex bone)
{
    return figure.skinned ? figure[bone].skinBelow
                          : static_cast<double>(figure[bone].count) / static_cast<double>(figure.evidence.bones.size());
}

/// From `top` along the midline, taking at each fork the child that `value` rates highest.
template <class Value>
std::vector<BoneIndex> followMidline(const View& view, BoneIndex top, Value value)
{
    std::vector<BoneIndex> path;
    for (std::optional<BoneIndex> next = top; next;) {
        path.push_back(*next);
        next.reset();
        for (const BoneIndex child : view.figure[path.back()].children)
            if (!view.symmetry.paired[child] && (!next || value(child) > value(*next)))
                next = child;
    }
    return path;
}

bool isPinned(std::span<const Verdict> limbs, LimbKind kind)
{
    return std::ranges::find(limbs, kind, &Verdict::kind) != limbs.end();
}

/// A chain behind the hips that has others like it all round is a panel of a skirt.
bool isInSkirt(const View& view, std::span<const Verdict> limbs, BoneIndex branch)
{
    const double reach = view.figure[branch].reach;
    return std::ranges::any_of(view.stances, [&](const Stance& stance) {
        return stance.descent > 0.6 && likeness(stance.length(), reach) > 0.6 &&
               (stance.base - view.at(branch)).norm() < 0.2 &&
               std::ranges::none_of(limbs, [&](const Verdict& limb) { return limb.stance.girdle == stance.girdle; });
    });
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

std::optional<BodyEnd> findHead(const View& view, std::span<const Verdict> limbs)
{
    if (isPinned(limbs, LimbKind::Head))
        return std::nullopt;
    const Figure& figure = view.figure;
    const Vec3 leading = standsUpright(view, limbs) ? Vec3(0, 1, 0.2) : Vec3(0, 0.5, 1);
    PerBone<double> lead(figure.joints.size(), -HUGE_VAL); // Of each subtree's foremost point.
    for (const BoneIndex bone : figure.evidence.bones | std::views::reverse) {
        if (view.symmetry.paired[bone])
            continue;
        lead[bone] = std::max({lead[bone], leading.dot(view.at(bone)), leading.dot(view.endOf(bone))});
        if (const auto parent = figure[bone].parent; parent && (!figure[bone].bare || isBareTip(figure, bone)))
            lead[*parent] = std::max(lead[*parent], lead[bone]);
    }
    const auto value = [&](BoneIndex bone) {
        return lead[bone] + 0.6 * std::sqrt(massOf(figure, bone)) - (figure[bone].bare ? 0.5 : 0) +
               (figure.evidence.names[bone].kind == LimbKind::Other ? -0.03 : 0);
    };

    std::optional<BoneIndex> best;
    double bestValue = -HUGE_VAL;
    for (const BoneIndex branch : freeBranches(view, limbs)) {
        const Joint& joint = figure[branch];
        const double gap = gapTo(view, limbs, branch);
        const bool outside = isOutsideBody(figure, limbs, branch);
        const double from = std::min(leading.dot(view.at(branch)), leading.dot(view.at(joint.parent.value_or(branch))));
        const double branchValue = value(branch) - 2 * std::max(0.0, gap - 0.2) - (outside ? 0.3 : 0);
        const bool control = (outside || !joint.parent) && (joint.bare || gap > 0.4);
        if (lead[branch] > from + 0.01 && lead[branch] > leading.dot(view.trunk.center()) && !control &&
            branchValue > bestValue) {
            best = branch;
            bestValue = branchValue;
        }
    }
    if (!best)
        return std::nullopt;
    BodyEnd head{.path = followMidline(view, *best, value)};
    head.tip =
        view.endOf(std::ranges::max(head.path, {}, [&](BoneIndex bone) { return leading.dot(view.endOf(bone)); }));
    const double weighty = figure.skinned ? ramp(massOf(figure, *best), 0, 0.05) : 0.8;
    head.confidence = atMost(0.5, weighty) * (limbs.empty() ? 0.75 : 1);
    return head;
}

std::optional<BodyEnd> findTail(const View& view, std::span<const Verdict> limbs, const std::optional<BodyEnd>& head)
{
    if (isPinned(limbs, LimbKind::Tail))
        return std::nullopt;
    const Figure& figure = view.figure;
    const auto hind = std::ranges::find_if(limbs, isLeg);
    const bool upright = standsUpright(view, limbs);
    std::optional<BodyEnd> best;
    double bestValue = 0;
    for (const BoneIndex branch : freeBranches(view, limbs)) {
        if (figure[branch].bare || (head && head->path.front() == branch) || gapTo(view, limbs, branch) > 0.4)
            continue;
        BodyEnd tail{.path = followMidline(view, branch,
                                           [&](BoneIndex bone) { return figure[bone].link + figure[bone].reach; })};
        const std::vector<Vec3> points = pointsOf(figure, tail.path);
        const double length = lengthOf(points);
        // The hindmost point, since a tail may curl forward again.
        tail.tip = view.place(std::ranges::min(points, {}, [&](const Vec3& point) { return view.place(point).z(); }));
        const Vec3 start = view.at(branch);
        const Vec3 from =
            hind == limbs.end() ? view.at(figure[branch].parent.value_or(branch)) : hind->stance.station();

        double trails =
            ramp(ratio(from.z() - tail.tip.z(), length), 0.05, 0.25) * ramp(start.z() - tail.tip.z(), 0, 0.02);
        if (upright && hind == limbs.end())
            trails = std::max(trails, ramp(ratio(from.y() - view.place(points.back()).y(), length), 0.3, 0.6));
        if (upright && hind != limbs.end())
            trails *= ramp(ratio(start.y() - from.y(), view.crown.y() - from.y()), 0.55, 0.4) *
                      (isInSkirt(view, limbs, branch) ? 0.3 : 1) * (points.size() > 2 ? 1 : 0.5);
        tail.confidence = trails * ramp(length, 0.02, 0.08);
        const double value = tail.confidence * length * std::sqrt(massOf(figure, branch)) /
                             (1 + 20 * std::abs(start.x())) * atMost(0.2, namedAs(figure, tail.path, LimbKind::Tail));
        if (tail.confidence > 0.5 && value > bestValue) {
            best = std::move(tail);
            bestValue = value;
        }
    }
    return best;
}

std::size_t findSkull(const Figure& figure, const Symmetry& symmetry, std::span<const BoneIndex> path)
{
    std::vector<double> masses;
    for (std::size_t i = 0; i < path.size(); ++i) {
        const Joint& joint = figure[path[i]];
        const double onward = i + 1 < path.size() ? figure[path[i + 1]].skinBelow : 0;
        // What branches off a skull (eyes, ears, a jaw) counts towards it.
        const double mass = figure.skinned ? (joint.skin + joint.skinBelow - onward) / 2
                                           : static_cast<double>(std::max<std::size_t>(joint.children.size(), 1) - 1);
        masses.push_back(mass * (figure.evidence.names[path[i]].kind == LimbKind::Head ? 1.15 : 1));
    }
    const auto heaviest = static_cast<std::size_t>(std::ranges::max_element(masses) - masses.begin());
    if (masses[heaviest] <= 0) {
        // A last bone that is much further from its parent than the one before marks the top of the head.
        const Joint& last = figure[path.back()];
        const bool tip = path.size() > 2 && !last.end && last.link > 1.15 * figure[*last.parent].link;
        return path.size() - (tip ? 2 : 1);
    }
    const Joint& joint = figure[path[heaviest]];
    const bool hasFace = std::ranges::any_of(joint.children, [&](BoneIndex child) { return symmetry.paired[child]; });
    if (figure.skinned && hasFace &&
        std::ranges::all_of(path, [&](BoneIndex bone) { return figure[bone].skin <= joint.skin; }))
        return heaviest;
    // A thick neck can outweigh the skull, so the last of the heavy bones has it; but not the tip of a chain.
    std::size_t skull = heaviest;
    for (std::size_t i = heaviest; i < path.size(); ++i)
        if (masses[i] >= (figure.skinned ? 0.55 : 1) * masses[heaviest] &&
            figure.evidence.names[path[i]].kind != LimbKind::Other)
            skull = i;
    return skull;
}

BoneIndex firstOfBody(const Figure& figure)
{
    BoneIndex bone = figure.roots.front();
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
