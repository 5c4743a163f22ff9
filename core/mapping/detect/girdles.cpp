#include "core/mapping/detect/girdles.hpp"

#include "core/mapping/detect/degree.hpp"
#include "core/mapping/detect/girdle_traits.hpp"
#include "core/mapping/detect/limb_paths.hpp"
#include "core/mapping/detect/stand_ins.hpp"

#include <cmath>

namespace rigwright::detect {
namespace {

/// Girdles are compared with each other, so their number is bounded. It allows for a centipede.
constexpr std::size_t mostGirdles = 128;
constexpr std::size_t mostBranches = 32;

bool holdsPin(const Figure& figure, BoneIndex top)
{
    return std::ranges::any_of(figure.evidence.pinnedLimbs,
                               [&](const Pin& pin) { return figure.descendsFrom(pin.bone, top); });
}

/// The long chains into which a branch divides near its root, as where four legs share one anchor; else nothing.
std::vector<Outline> chainsSharing(const Figure& figure, BoneIndex top)
{
    const double reach = figure[top].reach;
    for (const BoneIndex bone : mainPath(figure, top, Outline::capacity)) {
        std::vector<Outline> chains;
        for (const BoneIndex child : figure[bone].children | std::views::take(mostBranches))
            if (figure[child].reach > 0.55 * reach && figure[child].count > 1 && figure[bone].reach > 0.75 * reach)
                chains.emplace_back(figure, child);
        if (chains.size() > 1)
            return chains;
    }
    return {};
}

std::vector<Twins> splitSharedStems(const Figure& figure, const Symmetry& symmetry)
{
    std::vector<Twins> waiting = symmetry.twins;
    std::vector<Twins> split;
    while (!waiting.empty()) {
        const Twins twins = waiting.back();
        waiting.pop_back();
        std::vector<Outline> chains = chainsSharing(figure, twins.first);
        std::ranges::copy(chainsSharing(figure, twins.second), std::back_inserter(chains));
        if (const std::vector<Twins> inner = pairOff(chains, symmetry.plane); inner.size() > 1)
            waiting.insert(waiting.end(), inner.begin(), inner.end());
        else
            split.push_back(twins);
    }
    return split;
}

/// Branches with no twin among their siblings that leave the plane all the same: a one-armed robot's arm.
std::vector<Outline> sidelongBranches(const Figure& figure, const Symmetry& symmetry)
{
    PerBone<bool> carriesTwins(figure.joints.size(), false);
    for (const Twins& twins : symmetry.twins)
        for (auto at = figure[twins.first].parent; at && !carriesTwins[*at]; at = figure[*at].parent)
            carriesTwins[*at] = true;

    std::vector<Outline> branches;
    PerBone<bool> settled = symmetry.paired;
    for (const BoneIndex bone : figure.evidence.bones) {
        const Joint& joint = figure[bone];
        const auto pelvis = figure.evidence.pinnedPelvis;
        if (!joint.parent || settled[bone] || carriesTwins[bone] || (pelvis && figure.descendsFrom(*pelvis, bone)))
            continue;
        settled[bone] = settled[*joint.parent];
        if (settled[bone] || figure[*joint.parent].children.size() < 2 || joint.reach < 0.1 || joint.count < 2)
            continue;
        const Outline outline(figure, bone);
        const double aside = symmetry.plane.normal.dot(outline.points[outline.count / 2] - *outline.parent);
        if (std::abs(aside) > 0.08 * joint.reach && branches.size() < mostBranches) {
            branches.push_back(outline);
            settled[bone] = true;
        }
    }
    return branches;
}

/// The top of the unbranched run that holds a pinned bone. A short side branch, such as a jaw, does not end the run.
BoneIndex topOfRun(const Figure& figure, BoneIndex bone)
{
    for (auto parent = figure[bone].parent; parent && figure[*parent].parent; parent = figure[bone].parent) {
        const auto pelvis = figure.evidence.pinnedPelvis;
        const bool forks = std::ranges::any_of(figure[*parent].children, [&](BoneIndex child) {
            return child != bone && figure[child].reach > 0.5 * figure[bone].reach;
        });
        if (forks || (pelvis && figure.descendsFrom(*pelvis, *parent)))
            break;
        bone = *parent;
    }
    return bone;
}

} // namespace

double Girdle::named(const Figure& figure, LimbKind kind) const
{
    return ramp(namedAs(figure, members.front().bones, kind) + namedAs(figure, members.back().bones, kind), 0, 0.8);
}

std::optional<LimbKind> Girdle::pinnedKind() const
{
    for (const Appendage& member : members)
        if (member.pin)
            return member.pin->kind;
    return std::nullopt;
}

std::vector<Girdle> findGirdles(const Figure& figure, const Symmetry& symmetry)
{
    const std::vector<Outline> sidelong = sidelongBranches(figure, symmetry);
    std::vector<Twins> pairs = splitSharedStems(figure, symmetry);
    std::ranges::copy(pairOff(sidelong, symmetry.plane), std::back_inserter(pairs));
    std::ranges::stable_sort(pairs, std::greater(), [&](const Twins& twins) {
        return holdsPin(figure, twins.first) || holdsPin(figure, twins.second) ? HUGE_VAL : twins.weight;
    });

    std::vector<Girdle> girdles;
    const auto holds = [&](BoneIndex bone) {
        return std::ranges::any_of(girdles, [&](const Girdle& girdle) {
            return figure.descendsFrom(bone, girdle.members.front().bones.front()) ||
                   figure.descendsFrom(bone, girdle.members.back().bones.front());
        });
    };
    for (const Twins& twins : pairs | std::views::take(mostGirdles)) {
        Girdle girdle = describeGirdle(figure, pathsOf(figure, twins),
                                       directionOr(twins.across + symmetry.plane.normal, symmetry.plane.normal));
        girdle.match = twins.quality;
        while (girdle.socket && symmetry.paired[*girdle.socket])
            girdle.socket = figure[*girdle.socket].parent;
        girdles.push_back(std::move(girdle));
    }
    const auto addAlone = [&](BoneIndex top) {
        girdles.push_back(describeGirdle(figure, {pathFrom(figure, top)}, symmetry.plane.normal));
    };
    for (const Outline& branch : sidelong)
        if (!holds(branch.top))
            addAlone(branch.top);
    for (const Pin& pin : figure.evidence.pinnedLimbs)
        if (!holds(pin.bone))
            addAlone(topOfRun(figure, pin.bone));

    std::ranges::stable_sort(girdles, std::greater(), &Girdle::length);
    dropShadows(figure, girdles);
    markLoose(figure, girdles);
    return girdles;
}

} // namespace rigwright::detect
