#include "core/mapping/detect/limb_parts.hpp"

#include "core/mapping/detect/degree.hpp"
#include "core/mapping/detect/head.hpp"
#include "core/mapping/detect/roll_bones.hpp"

#include <cmath>

namespace rigwright::detect {
namespace {

/// The extension's ends, as places among an appendage's points.
struct Span {
    std::size_t first = 0;
    std::size_t last = 0;
};

Span armSpan(const Figure& figure, const Appendage& arm)
{
    Span span{arm.joints.root, arm.joints.end};
    if (const auto roots = plausibleRoots(figure, arm.bones, arm.midline, arm.joints); roots.size() > 1) {
        const double factor = figure.evidence.character.detection.auxiliaryFactor;
        span.first = firstSharpJoint(std::span(arm.points).first(span.last + 1), roots, factor).value_or(span.first);
    }
    return span;
}

/// Whether the bone after a leg's `ankle` is more leg, as a horse's cannon bone is, and not its foot.
bool continuesLeg(const View& view, const Appendage& leg, std::size_t ankle, bool upright)
{
    const Vec3 next = view.place(leg.points[ankle + 1]) - view.place(leg.points[ankle]);
    const auto [root, middle, end, quality] = leg.joints;
    const double usual =
        ((leg.points[middle] - leg.points[root]).norm() + (leg.points[end] - leg.points[middle]).norm()) / 2;
    const double length = ratio(next.norm(), usual);
    const double fromDown = angleBetween(next, -Vec3::UnitY());
    if (upright)
        return ankle + 1 < leg.bones.size() && !isBareTip(view.figure, leg.bones[ankle + 1]) &&
               ((length > 0.6 && fromDown < toRadians(30)) || (length > 1 && fromDown < toRadians(60)));
    const bool flatFoot = next.z() > 0.8 * next.norm() && ankle + 3 >= leg.points.size();
    const double sole = view.place(leg.points.back()).y();
    const double height = view.place(leg.points[leg.stem]).y() - sole;
    const bool high = height > usual && view.place(leg.points[ankle]).y() - sole > 0.3 * height;
    return (length > 0.5 || high) && !flatFoot;
}

Span legSpan(const View& view, const Appendage& leg, bool upright)
{
    Span span{upright && leg.joints.quality > 0.5 ? leg.joints.root : leg.stem, leg.joints.end};
    if (span.first > leg.joints.root)
        span.last = std::max(span.last, span.first + 2);
    while (span.last + 1 < leg.points.size() && chainsOn(view.figure, leg.bones[span.last]) < 2 &&
           continuesLeg(view, leg, span.last, upright))
        ++span.last;

    // A shoulder blade or a hip bone is as long as a leg's own bones, but starts well inside a leg that hangs straight.
    const auto aside = [&](std::size_t place) { return std::abs(leg.midline.distanceTo(leg.points[place])); };
    if (upright || span.first + 3 >= leg.bones.size() || aside(span.last) > 1.3 * aside(span.first + 1))
        return span;
    // A foreleg's upper arm slopes back, so a first bone that slopes forward, with a whole leg after it, is one too.
    const Vec3 top = view.place(leg.points[span.first]);
    const bool blade =
        span.first + 4 < leg.bones.size() && top.z() > view.trunk.center().z() + 0.1 * view.trunk.sizes().z() &&
        view.place(leg.points[span.first + 1]).z() > top.z() && aside(span.first) < 0.9 * aside(span.first + 1);
    if (blade || aside(span.first) < 0.6 * aside(span.first + 1)) {
        ++span.first;
        span.last = std::max(span.last, span.first + 2);
    }
    return span;
}

/// To the joint past which only the outer part is left, or from which its fingers fan out.
Span wingSpan(const Figure& figure, const Appendage& wing)
{
    const std::span points(wing.points);
    Span span{wing.stem, std::min(wing.stem + 2, points.size() - 1)};
    const double length = lengthOf(points.subspan(span.first));
    for (double rest = lengthOf(points.subspan(span.last));
         span.last + 1 < wing.bones.size() && rest > 0.4 * length && chainsOn(figure, wing.bones[span.last]) < 3;
         ++span.last)
        rest -= (points[span.last + 1] - points[span.last]).norm();
    return span;
}

Span headSpan(const View& view, const Appendage& head)
{
    const auto pinned = std::ranges::find(head.bones, head.pin ? head.pin->bone : head.bones.front());
    const auto place = pinned == head.bones.end() ? 0 : static_cast<std::size_t>(pinned - head.bones.begin());
    return {0, std::max(place, findSkull(view.figure, view.symmetry, head.bones))};
}

Span spanOf(const View& view, const Appendage& appendage, LimbKind kind, bool upright)
{
    const std::size_t tip = appendage.points.size() - 1;
    switch (kind) {
    case LimbKind::Arm:
        return armSpan(view.figure, appendage);
    case LimbKind::Leg:
        return legSpan(view, appendage, upright);
    case LimbKind::Wing:
        return wingSpan(view.figure, appendage);
    case LimbKind::Head:
        return headSpan(view, appendage);
    case LimbKind::Tail:
        return {0, tip};
    case LimbKind::Other:
        break;
    }
    return {appendage.stem, tip};
}

/// Whether the bone at `wrist` is only one of several digits that grow straight from the forearm.
bool lacksWristBone(const Figure& figure, const Appendage& limb, std::size_t wrist)
{
    if (wrist >= limb.bones.size())
        return true;
    if (wrist <= limb.joints.middle || chainsOn(figure, limb.bones[wrist]) >= 2)
        return false;
    const Joint& joint = figure[limb.bones[wrist]];
    return std::ranges::count_if(figure[limb.bones[wrist - 1]].children, [&](BoneIndex sibling) {
               return figure[sibling].count > 1 && (figure[sibling].at - joint.at).norm() < 0.25 * joint.link &&
                      figure[sibling].reach > 0.3 * joint.reach;
           }) > 2;
}

} // namespace

LimbParts divideLimb(const View& view, const Girdle& girdle, const Appendage& appendage, LimbKind kind, bool upright)
{
    const Figure& figure = view.figure;
    auto [first, last] = spanOf(view, appendage, kind, upright);
    // In mid-stride one foot may point straight down, and look like more leg.
    for (const Appendage& twin : girdle.members)
        if (kind == LimbKind::Leg && upright && twin.bones.size() == appendage.bones.size() &&
            spanOf(view, twin, kind, upright).last == appendage.joints.end)
            last = std::max(appendage.joints.end, std::min(last, first + 2));
    const bool jointed = kind == LimbKind::Arm || kind == LimbKind::Leg || kind == LimbKind::Wing;
    const std::size_t stop = last > first && lacksWristBone(figure, appendage, last) ? last : last + 1;
    const std::span bones(appendage.bones);

    LimbParts parts;
    std::ranges::copy(bones.first(first), std::back_inserter(parts.run.auxiliary));
    std::ranges::copy(bones.subspan(first, stop - first), std::back_inserter(parts.run.extension));
    for (std::size_t place = first; place <= last; ++place) {
        if (jointed && place > first && place < last &&
            rollsInLine(figure, appendage, place, upright && kind != LimbKind::Wing)) {
            parts.rollBones.push_back(bones[place]);
            continue;
        }
        parts.ikPoints.push_back(appendage.points[place]);
        if (place < stop)
            parts.ikBones.push_back(bones[place]);
    }
    if (jointed)
        std::ranges::copy(rollBonesBeside(figure, bones, parts.ikPoints, kind), std::back_inserter(parts.rollBones));
    return parts;
}

} // namespace rigwright::detect
