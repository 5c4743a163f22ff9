#include "core/mapping/detect/limb_parts.hpp"

#include "core/mapping/detect/degree.hpp"
#include "core/mapping/detect/ends.hpp"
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
        return ankle + 1 < leg.bones.size() &&
               ((length > 0.6 && fromDown < toRadians(30)) || (length > 1 && fromDown < toRadians(60)));
    const bool flatFoot = next.z() > 0.8 * next.norm() && ankle + 3 >= leg.points.size();
    return length > 0.5 && !flatFoot;
}

Span legSpan(const View& view, const Appendage& leg, bool upright)
{
    Span span{upright && leg.joints.quality > 0.5 ? leg.joints.root : leg.stem, leg.joints.end};
    while (span.last + 1 < leg.points.size() && chainsOn(view.figure, leg.bones[span.last]) < 2 &&
           continuesLeg(view, leg, span.last, upright))
        ++span.last;

    // A shoulder blade or a hip bone is as long as a leg's own bones, but starts well inside a leg that hangs straight.
    const auto aside = [&](std::size_t place) { return std::abs(leg.midline.distanceTo(leg.points[place])); };
    if (!upright && span.first + 3 < leg.points.size() && aside(span.first) < 0.6 * aside(span.first + 1) &&
        aside(span.last) < 1.3 * aside(span.first + 1)) {
        ++span.first;
        span.last = std::max(span.last, span.first + 2);
    }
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
        return {appendage.stem, std::min(std::max(appendage.joints.end, appendage.stem + 2), tip)};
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

LimbParts divideLimb(const View& view, const Appendage& appendage, LimbKind kind, bool upright)
{
    const Figure& figure = view.figure;
    const auto [first, last] = spanOf(view, appendage, kind, upright);
    const bool jointed = kind == LimbKind::Arm || kind == LimbKind::Leg || kind == LimbKind::Wing;
    const std::size_t stop = last > first && lacksWristBone(figure, appendage, last) ? last : last + 1;
    const std::span bones(appendage.bones);

    LimbParts parts;
    std::ranges::copy(bones.first(first), std::back_inserter(parts.run.auxiliary));
    std::ranges::copy(bones.subspan(first, stop - first), std::back_inserter(parts.run.extension));
    for (std::size_t place = first; place <= last; ++place) {
        if (jointed && place > first && place < last && rollsInLine(figure, appendage, place)) {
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
