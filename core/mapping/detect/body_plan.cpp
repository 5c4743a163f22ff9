#include "core/mapping/detect/body_plan.hpp"

#include "core/mapping/detect/degree.hpp"
#include "core/mapping/detect/facing.hpp"
#include "core/mapping/detect/head.hpp"
#include "core/mapping/detect/legs.hpp"
#include "core/mapping/detect/tail.hpp"
#include "core/mapping/detect/upper_limbs.hpp"

#include <cmath>

namespace rigwright::detect {
namespace {

/// The share of the girdles' length that the plan has a use for.
double explainedShare(const View& view, const BodyPlan& plan)
{
    const auto weightOf = [](const Stance& stance) {
        return stance.length() * stance.length() * (stance.girdle->bare ? 0.1 : 1) *
               atMost(0.7, stance.girdle->jointed);
    };
    double total = 0;
    double explained = 0;
    for (const Stance& stance : view.stances)
        total += weightOf(stance);
    for (const Verdict& limb : plan.limbs)
        explained += weightOf(limb.stance) * (limb.kind == LimbKind::Leg ? 1 : 0.8);
    return total > 0 ? explained / total : 0;
}

/// Whether the legs hold the body up: level, beneath it, and with none of it lower.
double support(const View& view, const BodyPlan& plan)
{
    Bounds feet;
    Bounds hips;
    double confidence = 0;
    double descent = 0;
    double length = 0;
    const auto count = static_cast<double>(plan.legs().size());
    for (const Verdict& leg : plan.legs()) {
        feet.extend(Vec3(0, leg.stance.low, leg.stance.tip.z()));
        hips.extend(leg.stance.station());
        confidence += leg.confidence / count;
        descent += leg.stance.descent / count;
        length += leg.stance.length() / count;
    }
    const double level = ramp(ratio(feet.sizes().y(), length), 0.6, 0);
    const double overhang = std::max({0.0, feet.min().z() - hips.center().z(), hips.center().z() - feet.max().z()});
    const double balanced = ramp(ratio(overhang, length), 0.7, 0.15);
    const double clear = ramp(ratio(feet.min().y() - view.trunk.min().y(), length), 0.8, 0.1);
    const double headUp = plan.head ? ramp(ratio(plan.head->tip.y() - feet.min().y(), length), 0, 0.3) : 0.7;
    // Riggers stand a character on the origin, or on a root bone.
    const double rootHeight = view.at(view.figure.roots.front()).y();
    const double offFloor = std::min(std::abs(feet.min().y()), std::abs(feet.min().y() - rootHeight));
    const double onFloor = ramp(ratio(offFloor, std::max(hips.center().y() - feet.min().y(), 0.1 * length)), 0.3, 0.1);
    // The more pairs that agree on the ground, the less that is chance.
    return (confidence + 0.1 * std::min(count - 1, 3.0)) * atMost(0.5, level) * atMost(0.4, balanced) *
           atMost(0.6, clear) * atMost(0.6, headUp) * atMost(0.3, ramp(descent, 0, 0.6)) * (1 + 0.2 * onFloor);
}

/// Two long legs, then arms, then a head, one above the other: no other way up can be mistaken for this.
double stature(const BodyPlan& plan)
{
    const auto arms = std::ranges::find(plan.limbs, LimbKind::Arm, &Verdict::kind);
    if (plan.legs().size() > 1 || arms == plan.limbs.end())
        return 0;
    const double headed = plan.head ? ramp(plan.head->tip.y() - arms->stance.base.y(), 0, 0.05) : 0.5;
    if (plan.legs().empty())
        return plan.upright ? 0.5 * headed * arms->confidence : 0;
    const Stance& legs = plan.legs().front().stance;
    const double lean =
        angleBetween(arms->stance.station() - Vec3(0, legs.low, (legs.base.z() + legs.tip.z()) / 2), Vec3::UnitY());
    return ramp(lean, toRadians(40), toRadians(3)) * headed * legs.girdle->jointed * arms->confidence *
           ramp(legs.descent, 0.4, 0.75) * ramp(legs.spread, 0.45, 0.25) *
           ramp(arms->stance.base.y() - legs.base.y(), 0, 0.1);
}

/// A spider stood on its face has some legs, and wings or arms built just like them. This is the share of a body's
/// many like limbs that are legs.
double consistency(const View& view, const BodyPlan& plan)
{
    if (plan.legs().empty() || plan.legs().back().stance.spread < 0.2)
        return 1;
    const Girdle& legs = *plan.legs().back().stance.girdle;
    const auto alike = std::ranges::count_if(view.stances, [&](const Stance& stance) {
        const Girdle& girdle = *stance.girdle;
        return likeness(girdle.length, legs.length) > 0.6 && likeness(girdle.skin, legs.skin) > 0.5 &&
               likeness(girdle.segments, legs.segments) > 0.6;
    });
    return alike < 3 ? 1 : std::min(1.0, static_cast<double>(plan.legs().size()) / static_cast<double>(alike));
}

/// A long body with no legs and nothing larger than a fin lies level.
double lying(const View& view)
{
    const Vec3 sizes = view.trunk.sizes();
    const double longest = view.stances.empty() ? 0 : view.stances.front().length();
    return ramp(ratio(sizes.z(), sizes.y()), 1, 2) * ramp(ratio(longest, sizes.z()), 0.6, 0.45);
}

} // namespace

std::span<const Verdict> BodyPlan::legs() const
{
    return {limbs.begin(), std::ranges::find_if(limbs, [](const Verdict& limb) { return limb.kind != LimbKind::Leg; })};
}

BodyPlan planBody(const View& view)
{
    BodyPlan plan{.limbs = findLegs(view)};
    // Until the arms are known the head's branch starts at the waist, but it ends in the right place.
    const auto leading = findHead(view, plan.limbs);
    const Vec3 nose = leading ? leading->tip : Vec3(0, view.trunk.max().y(), view.trunk.max().z());
    std::ranges::copy(findUpperLimbs(view, plan.limbs, nose), std::back_inserter(plan.limbs));
    plan.head = findHead(view, plan.limbs);
    plan.tail = findTail(view, plan.limbs, plan.head);
    plan.upright = standsUpright(view, plan.limbs);

    const double explained = explainedShare(view, plan);
    plan.standing = 0.2 * explained + 0.8 * stature(plan) +
                    (plan.legs().empty() ? 0.4 * lying(view) : support(view, plan) * atMost(0.5, explained));
    plan.standing *= atMost(0.8, consistency(view, plan));
    plan.facing = facingEvidence(view, plan);
    return plan;
}

} // namespace rigwright::detect
