#include "core/mapping/detect/tail.hpp"

#include "core/mapping/detect/degree.hpp"

#include <cmath>

namespace rigwright::detect {
namespace {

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

std::optional<BodyEnd> findTail(const View& view, std::span<const Verdict> limbs, const std::optional<BodyEnd>& head)
{
    if (includes(limbs, LimbKind::Tail))
        return std::nullopt;
    const Figure& figure = view.figure;
    const auto hind = std::ranges::find(limbs, LimbKind::Leg, &Verdict::kind);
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
        if (!upright && hind != limbs.end()) // It may hang straight down from the rump.
            trails = std::max(trails, ramp(from.z() - start.z(), 0, 0.03) *
                                          ramp(ratio(view.place(points.back()).z() - start.z(), length), 0.3, 0.1));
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

} // namespace rigwright::detect
