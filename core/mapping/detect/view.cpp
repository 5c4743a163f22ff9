#include "core/mapping/detect/view.hpp"

#include "core/mapping/detect/degree.hpp"

#include <cmath>

namespace rigwright::detect {
namespace {

Stance stanceOf(const View& view, const Girdle& girdle)
{
    const double share = 1 / static_cast<double>(girdle.members.size());
    Stance stance{.girdle = &girdle, .low = HUGE_VAL};
    for (const Appendage& member : girdle.members) {
        const auto folded = [&](const Vec3& point) {
            const Vec3 seen = view.place(point);
            return Vec3(std::abs(member.midline.distanceTo(point)), seen.y(), seen.z());
        };
        const Vec3 base = folded(member.points[member.stem]);
        Vec3 tip = folded(member.points.back());
        double length = girdle.length;
        if (member.target && folded(*member.target).y() < tip.y()) {
            length += (folded(*member.target) - tip).norm();
            tip = folded(*member.target);
        }
        Bounds bounds(tip);
        for (const Vec3& point : std::span(member.points).subspan(member.stem))
            bounds.extend(folded(point));

        stance.base += share * base;
        stance.tip += share * tip;
        stance.low = std::min(stance.low, bounds.min().y());
        stance.descent += share * ratio(bounds.max().y() - tip.y(), length);
        stance.spread += share * ratio(bounds.max().x() - base.x(), length);
    }
    return stance;
}

/// Without skin to tell, a root and the leaves that hang straight from it are the likeliest controls.
bool isOfTrunk(const Figure& figure, BoneIndex bone)
{
    const Joint& joint = figure[bone];
    if (figure.skinned)
        return joint.skin > 0 || isBareTip(figure, bone);
    return !joint.anchor && (!figure[*joint.parent].anchor || joint.count > 2 || joint.link < 0.25);
}

} // namespace

View::View(const Figure& subject, const Symmetry& mirror, std::span<const Girdle> girdles, Axes guess)
    : figure(subject), symmetry(mirror), axes(std::move(guess))
{
    Mat3 figureFromView;
    figureFromView << axes.left(), axes.up, axes.front;
    viewFromFigure.linear() = figureFromView.transpose();
    const Vec3 onPlane = figure.centre - symmetry.plane.normal * symmetry.plane.distanceTo(figure.centre);
    viewFromFigure.translation().x() = -axes.left().dot(onPlane);

    for (const Girdle& girdle : girdles)
        if (!girdle.loose || girdle.pinnedKind())
            stances.push_back(stanceOf(*this, girdle));

    for (const BoneIndex bone : figure.evidence.bones) {
        if (symmetry.paired[bone] || !isOfTrunk(figure, bone))
            continue;
        for (const Vec3& point : {at(bone), endOf(bone)}) {
            if (trunk.isEmpty() || point.y() > crown.y())
                crown = point;
            trunk.extend(point);
        }
    }
    if (trunk.isEmpty()) {
        crown = place(figure.centre);
        trunk.extend(crown);
    }
}

double steepness(const Vec3& from, const Vec3& to)
{
    return ramp(std::atan2(to.y() - from.y(), std::abs(to.z() - from.z()) + negligible), toRadians(30), toRadians(60));
}

} // namespace rigwright::detect
