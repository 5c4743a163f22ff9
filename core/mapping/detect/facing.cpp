#include "core/mapping/detect/facing.hpp"

#include "core/mapping/detect/degree.hpp"
#include "core/mapping/detect/head.hpp"
#include "core/mapping/ik_plane.hpp"

#include <cmath>

namespace rigwright::detect {
namespace {

/// The mean of `cue` over the members of the limbs of one kind.
template <class Cue>
double meanOver(const BodyPlan& plan, LimbKind kind, Cue cue)
{
    double sum = 0;
    double count = 0;
    for (const Verdict& limb : plan.limbs) {
        for (const Appendage& member : limb.stance.girdle->members) {
            if (limb.kind == kind) {
                sum += cue(limb.stance, member);
                ++count;
            }
        }
    }
    return count > 0 ? sum / count : 0;
}

/// Feet point forward. Where the foot is the last bone of a longer leg, that bone does.
double feetAhead(const View& view, const Stance& stance, const Appendage& leg)
{
    if (leg.joints.end + 1 >= leg.points.size())
        return 0;
    const std::size_t ankle = stance.girdle->outer < 0.45 ? leg.joints.end : leg.points.size() - 2;
    const Vec3 foot = view.place(leg.points.back()) - view.place(leg.points[ankle]);
    return vote(foot.z(), std::max(0.7 * foot.norm(), 0.08 * stance.length())) * ramp(stance.spread, 0.6, 0.3);
}

/// How far forward a knee or an elbow points, at rest and in the clips.
double bendsAhead(const View& view, const Appendage& limb)
{
    const auto [root, middle, end, quality] = limb.joints;
    if (middle == end)
        return 0;
    const Vec3 chord = limb.points[end] - limb.points[root];
    const Vec3 along = directionOr(chord, view.axes.up);
    const double atRest =
        vote(rejectFrom(limb.points[middle] - limb.points[root], along).dot(view.axes.front), 0.08 * chord.norm());

    const Figure& figure = view.figure;
    const Vec3 endInMiddle = safeInverse(figure.pose[limb.bones[middle]]) * limb.points[end];
    const auto normal = bendInClips(figure.evidence, limb.bones[root], limb.bones[middle], endInMiddle);
    if (!normal)
        return 0.5 * atRest;
    const Vec3 bulge = along.cross(normalInModel({limb.bones[root], limb.bones[root], *normal}, figure.pose));
    return 0.3 * atRest + 0.7 * bulge.dot(view.axes.front);
}

/// The thumb is the digit that strays furthest from the others, and it strays forward unless the palm is turned.
double thumbAhead(const View& view, const Appendage& arm)
{
    const Figure& figure = view.figure;
    if (arm.joints.end >= arm.bones.size() || chainsOn(figure, arm.bones[arm.joints.end]) < 4)
        return 0;
    std::vector<double> tips;
    for (const BoneIndex digit : figure[arm.bones[arm.joints.end]].children)
        if (figure[digit].count > 1)
            tips.push_back(view.endOf(mainPath(figure, digit).back()).z());
    if (tips.size() < 4)
        return 0;
    std::ranges::sort(tips);
    const double lead = (tips.back() - tips[tips.size() - 2]) - (tips[1] - tips.front());
    return vote(lead, 0.2 * (tips.back() - tips.front()));
}

/// Eyes and the like, which are short, lie ahead of the skull's joint.
double faceAhead(const View& view, const BodyEnd& head)
{
    const Figure& figure = view.figure;
    const BoneIndex skull = head.path[findSkull(figure, view.symmetry, head.path)];
    double sum = 0;
    double count = 0;
    for (const BoneIndex child : figure[skull].children) {
        if (figure[child].reach < figure[child].link && view.symmetry.paired[child]) {
            sum += vote(view.at(child).z() - view.at(skull).z(), 0.5 * figure[child].link);
            ++count;
        }
    }
    return count > 0 ? sum / count : 0;
}

/// How much more like a head than a tail an end is: short, raised, branching and thick.
double headLikeness(const View& view, const std::optional<BodyEnd>& end)
{
    if (!end)
        return 0;
    const Figure& figure = view.figure;
    const std::vector<Vec3> points = pointsOf(figure, end->path);
    const double length = lengthOf(points);
    const auto features = static_cast<double>(figure[end->path.front()].count - end->path.size());
    double thickness = 0;
    for (std::size_t i = (points.size() - 1) / 2; i + 1 < points.size(); ++i)
        thickness = std::max(thickness, skinSection(figure, end->path[i], points[i + 1] - points[i]).thickness);
    const auto joints = static_cast<double>(end->path.size());
    const double bulk = figure[end->path.front()].skinBelow * std::min(1.0, 5 / joints);
    return 0.5 * ramp(features, 0, 3) - 0.5 * ramp(joints, 2, 7) - 0.5 * ramp(joints, 9, 18) - 0.5 * length +
           0.45 * vote(view.place(points.back()).y() - view.place(points.front()).y(), length) +
           0.6 * ramp(thickness, 0, 0.07) + 0.6 * ramp(bulk, 0.03, 0.2) +
           0.3 * vote(namedAs(figure, end->path, LimbKind::Head) - namedAs(figure, end->path, LimbKind::Tail), 0.3);
}

/// The controls that aim the knees float ahead of the legs.
double polesAhead(const View& view, const BodyPlan& plan)
{
    if (plan.legs().empty())
        return 0;
    const Stance& hind = plan.legs().front().stance;
    const Stance& front = plan.legs().back().stance;
    double sum = 0;
    for (const Twins& twins : view.symmetry.twins) {
        const Joint& joint = view.figure[twins.first];
        const Vec3 at = view.at(twins.first);
        const bool control =
            joint.skinBelow == 0 && joint.count < 3 && (!joint.parent || joint.link > 0.4 * hind.length());
        const double height = ratio(at.y() - hind.low, hind.length());
        if (control && height > 0.15 && height < 0.85)
            sum += ramp(ratio(at.z() - front.base.z(), hind.length()), 0.1, 0.4) -
                   ramp(ratio(hind.base.z() - at.z(), hind.length()), 0.1, 0.4);
    }
    return vote(sum, 1);
}

/// Hierarchies start at the hips, so the front legs hang below the hind legs' socket.
double rootedBehind(const View& view, const BodyPlan& plan)
{
    if (plan.legs().size() < 2)
        return 0;
    const auto hind = plan.legs().front().stance.girdle->socket;
    const auto front = plan.legs().back().stance.girdle->socket;
    if (!hind || !front)
        return 0;
    return (view.figure.descendsFrom(*front, *hind) ? 1 : 0) - (view.figure.descendsFrom(*hind, *front) ? 1 : 0);
}

/// A pin's side outweighs everything, and the sides in names only settle a tie.
double sidesAgree(const View& view, const BodyPlan& plan)
{
    double pinned = 0;
    double named = 0;
    for (const Verdict& limb : plan.limbs) {
        for (const Appendage& member : limb.stance.girdle->members) {
            const Side side = sideOf(view, *limb.stance.girdle, member);
            const auto agreement = [&](Side said) {
                if (said == Side::Centre || side == Side::Centre)
                    return 0.0;
                return said == side ? 1.0 : -1.0;
            };
            pinned += member.pin ? agreement(member.pin->side) : 0;
            named += agreement(namedSide(view.figure, member));
        }
    }
    return 5 * vote(pinned, 1) + 0.15 * vote(named, 2);
}

} // namespace

double facingEvidence(const View& view, const BodyPlan& plan)
{
    const auto feet = [&](const Stance& stance, const Appendage& leg) { return feetAhead(view, stance, leg); };
    const auto bends = [&](const Stance&, const Appendage& limb) { return bendsAhead(view, limb); };
    const auto thumbs = [&](const Stance&, const Appendage& arm) { return thumbAhead(view, arm); };
    const auto ahead = [&](const Stance& stance, const Appendage&) {
        return vote(stance.base.z() - view.trunk.center().z(), 0.2 * view.trunk.sizes().z());
    };
    const auto swept = [](const Stance& stance, const Appendage&) {
        return vote(stance.base.z() - stance.tip.z(), 0.5 * stance.length());
    };
    const auto pinnedEnd = [&](LimbKind kind) {
        return meanOver(plan, kind, [&](const Stance& stance, const Appendage&) {
            return vote(stance.tip.z() - view.trunk.center().z(), 0.2);
        });
    };

    double evidence = sidesAgree(view, plan) + 0.4 * meanOver(plan, LimbKind::Wing, swept) +
                      0.5 * polesAhead(view, plan) + 3 * (pinnedEnd(LimbKind::Head) - pinnedEnd(LimbKind::Tail));
    if (plan.upright && plan.legs().size() < 2) {
        evidence += meanOver(plan, LimbKind::Leg, feet) + 0.7 * meanOver(plan, LimbKind::Leg, bends) -
                    0.5 * meanOver(plan, LimbKind::Arm, bends) + 0.35 * meanOver(plan, LimbKind::Arm, thumbs) +
                    (plan.tail ? 0.5 : 0);
        if (plan.head)
            evidence += 0.6 * faceAhead(view, *plan.head) +
                        0.4 * vote(plan.head->tip.z() - view.at(plan.head->path.front()).z(), 0.15);
        return evidence;
    }
    evidence += 0.6 * meanOver(plan, LimbKind::Leg, feet) + headLikeness(view, plan.head) -
                headLikeness(view, plan.tail) + (plan.head ? 0.4 : 0) + 0.25 * rootedBehind(view, plan) +
                0.4 * meanOver(plan, LimbKind::Other, swept);
    for (const LimbKind kind : {LimbKind::Arm, LimbKind::Wing, LimbKind::Other})
        evidence += 0.6 * meanOver(plan, kind, ahead);
    // An insect's legs are all on its thorax, ahead of a long abdomen.
    if (plan.legs().size() > 2)
        evidence += 0.4 * meanOver(plan, LimbKind::Leg, ahead);
    return evidence;
}

Side sideOf(const View& view, const Girdle& girdle, const Appendage& member)
{
    // Towards the root, where a crossed leg is still on its own side.
    const auto aside = [&](const Appendage& each) {
        const Vec3 near = 3 * each.points[each.joints.root] + each.points[each.joints.middle];
        return view.place(near / 4).x();
    };
    if (girdle.alone() && std::abs(aside(member)) < 0.03 * girdle.length + negligible)
        return Side::Centre;
    const double middle = girdle.alone() ? 0 : (aside(girdle.members.front()) + aside(girdle.members.back())) / 2;
    return aside(member) > middle ? Side::Left : Side::Right;
}

Side namedSide(const Figure& figure, const Appendage& appendage)
{
    const auto count = [&](Side side) {
        return std::ranges::count_if(appendage.bones,
                                     [&](BoneIndex bone) { return figure.evidence.names[bone].side == side; });
    };
    const auto lead = count(Side::Left) - count(Side::Right);
    if (2 * static_cast<std::size_t>(std::abs(lead)) < appendage.bones.size())
        return Side::Centre;
    return lead > 0 ? Side::Left : Side::Right;
}

} // namespace rigwright::detect
