#include "core/mapping/detect/head.hpp"

#include "core/mapping/detect/degree.hpp"

#include <cmath>

namespace rigwright::detect {
namespace {

/// Whether a branch hangs above the joint that carries the legs: from a root, and so outside the body proper.
bool isOutsideBody(const Figure& figure, std::span<const Verdict> limbs, BoneIndex branch)
{
    return includes(limbs, LimbKind::Leg) && std::ranges::none_of(limbs, [&](const Verdict& limb) {
               const auto socket = limb.stance.girdle->socket;
               return !socket || figure.descendsFrom(branch, *socket);
           });
}

/// Such as eyes or ears.
bool hasTwins(const Figure& figure, const Symmetry& symmetry, BoneIndex bone)
{
    return std::ranges::any_of(figure[bone].children, [&](BoneIndex child) { return symmetry.paired[child]; });
}

/// What counts against a branch that reaches far forward being the head.
double misgivings(const View& view, const BodyEnd& head, const Vec3& leading, bool outside)
{
    const Figure& figure = view.figure;
    const Vec3 start = view.at(head.path.front());
    // A fish's backbone may start at the snout and run back; a scorpion's tail runs back and curls forward.
    const double retreat = std::max(0.0, leading.dot(start - view.endOf(head.path.back())) - 0.15);
    double behind = 0;
    for (const BoneIndex bone : head.path)
        behind = std::max(behind, leading.z() * (start.z() - view.at(bone).z()) - 0.08);
    // A whole skinned spine under a root is the body itself, and a skinless branch is a control.
    const auto fleshed = std::ranges::count_if(head.path, [&](BoneIndex bone) { return figure[bone].skin > 0; });
    const bool control = figure.skinned && figure[head.path.front()].skin == 0 && fleshed < 2;
    const bool lone = outside && fleshed < 4 && figure[head.path.front()].count < 4;
    return std::max(retreat, 2 * behind) + (outside && fleshed < 4 ? 0.25 : 0) + (lone ? 0.4 : 0) + (control ? 0.3 : 0);
}

/// How far along `leading` each midline bone or any of its descendants reaches.
PerBone<double> leadOfSubtrees(const View& view, const Vec3& leading)
{
    const Figure& figure = view.figure;
    PerBone<double> lead(figure.joints.size(), -HUGE_VAL);
    for (const BoneIndex bone : figure.evidence.bones | std::views::reverse) {
        if (view.symmetry.paired[bone])
            continue;
        lead[bone] = std::max({lead[bone], leading.dot(view.at(bone)), leading.dot(view.endOf(bone))});
        if (const auto parent = figure[bone].parent; parent && (!figure[bone].bare || isBareTip(figure, bone)))
            lead[*parent] = std::max(lead[*parent], lead[bone]);
    }
    return lead;
}

/// Each bone's skin and half of what branches off it, such as eyes, ears and a jaw; without skin, its side branches.
std::vector<double> massesAlong(const Figure& figure, std::span<const BoneIndex> path)
{
    std::vector<double> masses;
    for (std::size_t i = 0; i < path.size(); ++i) {
        const Joint& joint = figure[path[i]];
        const double onward = i + 1 < path.size() ? figure[path[i + 1]].skinBelow : 0;
        const double mass = figure.skinned ? (joint.skin + joint.skinBelow - onward) / 2
                                           : static_cast<double>(std::max<std::size_t>(joint.children.size(), 1) - 1);
        masses.push_back(mass * (figure.evidence.names[path[i]].kind == LimbKind::Head ? 1.15 : 1));
    }
    return masses;
}

/// Whether the way to this bone doubles back on the way to its parent.
bool turnsBack(const Figure& figure, BoneIndex bone)
{
    const Joint& joint = figure[bone];
    const Joint& parent = figure[*joint.parent];
    return parent.parent && joint.link > negligible &&
           angleBetween(joint.at - parent.at, parent.at - figure[*parent.parent].at) > toRadians(100);
}

/// A last bone that is much further from its parent than the one before only marks the top of the head.
bool endsInCrown(const Figure& figure, std::span<const BoneIndex> path)
{
    const Joint& last = figure[path.back()];
    const bool named = path.size() > 1 && figure.evidence.names[path.back()].tip;
    return !last.end && (named || (path.size() > 2 && last.link > 1.15 * figure[*last.parent].link));
}

} // namespace

std::optional<BodyEnd> findHead(const View& view, std::span<const Verdict> limbs)
{
    if (includes(limbs, LimbKind::Head))
        return std::nullopt;
    const Figure& figure = view.figure;
    const Vec3 leading = standsUpright(view, limbs) ? Vec3(0, 1, 0.2) : Vec3(0, 0.5, 1);
    const PerBone<double> lead = leadOfSubtrees(view, leading);
    const auto value = [&](BoneIndex bone) {
        return lead[bone] + 0.6 * std::sqrt(massOf(figure, bone)) - (figure[bone].bare ? 0.5 : 0) +
               (figure.evidence.names[bone].kind == LimbKind::Other ? -0.03 : 0);
    };

    // Inside the head, the skull lies above the jaw and outweighs it.
    const auto onward = [&](BoneIndex bone) {
        return value(bone) + 0.5 * std::sqrt(figure[bone].skin) + view.at(bone).y() +
               (hasTwins(view.figure, view.symmetry, bone) ? 0.05 : 0);
    };

    std::optional<BodyEnd> best;
    double bestValue = -HUGE_VAL;
    for (const BoneIndex branch : freeBranches(view, limbs)) {
        const Joint& joint = figure[branch];
        const BoneIndex parent = joint.parent.value_or(branch);
        const double gap = gapTo(view, limbs, branch);
        const bool outside = isOutsideBody(figure, limbs, branch);
        const bool control = (outside || !joint.parent) && (joint.bare || gap > 0.4);

        const double from = std::min(leading.dot(view.at(branch)), leading.dot(view.at(parent)));
        if (control || lead[branch] < std::max(from + 0.01, leading.dot(view.trunk.center())))
            continue;

        BodyEnd head{.path = followMidline(view, branch, onward)};
        head.tip =
            view.endOf(std::ranges::max(head.path, {}, [&](BoneIndex bone) { return leading.dot(view.endOf(bone)); }));
        head.confidence =
            atMost(0.5, figure.skinned ? ramp(joint.skinBelow, 0, 0.05) : 0.8) * (limbs.empty() ? 0.75 : 1);
        // An eye on a body that is all head shows which way it faces, and is no head.
        if (!joint.bare && figure[parent].skin > 12 * joint.skinBelow)
            head.confidence = 0;
        const double branchValue =
            value(branch) - 2 * std::max(0.0, gap - 0.2) - misgivings(view, head, leading, outside);
        if (branchValue > bestValue) {
            best = std::move(head);
            bestValue = branchValue;
        }
    }
    return best;
}

std::size_t findSkull(const Figure& figure, const Symmetry& symmetry, std::span<const BoneIndex> path)
{
    const std::vector<double> masses = massesAlong(figure, path);
    const auto heaviest = static_cast<std::size_t>(std::ranges::max_element(masses) - masses.begin());
    if (masses[heaviest] <= 0)
        return path.size() - (endsInCrown(figure, path) ? 2 : 1);

    if (figure.skinned && hasTwins(figure, symmetry, path[heaviest]) &&
        std::ranges::all_of(path, [&](BoneIndex bone) { return figure[bone].skin <= figure[path[heaviest]].skin; }))
        return heaviest;
    // A thick neck can outweigh the skull, so the last of the heavy bones has it; but not the tip of a chain.
    std::size_t skull = 0;
    for (std::size_t i = 1; i < path.size(); ++i) {
        const Joint& next = figure[path[i]];
        const Joint& before = figure[path[i - 1]];
        // A jaw turns back under the skull, and a lock of hair rises from it to hang down.
        const bool lock = i + 3 < path.size() && next.children.size() == 1 && turnsBack(figure, path[i + 1]);
        if (i > heaviest && (lock || turnsBack(figure, path[i])))
            break;
        const bool tip = marksEnd(figure, path[i]) && before.skin > 0.3 * next.skin;
        // A null that only gathers the face's bones is not the skull, and nor is a tip.
        const bool null = next.skin == 0 && before.skin > 0;
        if (masses[i] >= (figure.skinned ? 0.55 : 1) * masses[heaviest])
            skull = tip || null ? i - 1 : i;
    }
    // Ears and horns may hang from the top of the neck. Without skin to say, a bone that carries straight on is the
    // skull.
    if (!figure.skinned && skull + 2 < path.size() && figure[path[skull]].parent) {
        const Joint& joint = figure[path[skull]];
        const Joint& next = figure[path[skull + 1]];
        if (next.link < 1.6 * joint.link &&
            angleBetween(next.at - joint.at, joint.at - figure[*joint.parent].at) < toRadians(30))
            ++skull;
    }
    return skull;
}

} // namespace rigwright::detect
