#include "core/ik/roll_extraction.hpp"

#include "core/math/swing_twist.hpp"

#include <algorithm>
#include <map>

namespace rigwright {
namespace {

/// A twist to measure: that of `bone` against `against`, about an axis that is given at rest.
struct Gauge {
    std::optional<BoneIndex> bone;
    std::optional<BoneIndex> against;
    Vec3 axis;
};

/// The bone that shows how far the segment's far end is twisted. Twist in an elbow is the forearm's, not the upper
/// arm's.
BoneIndex farEndOf(const RollSegment& segment)
{
    if (segment.last && segment.next)
        return *segment.next;
    BoneIndex end = segment.joint;
    for (const SegmentBone& roll : segment.bones)
        if (roll.inLine)
            end = roll.bone;
    return end;
}

/// For each active segment: its joint, its far end, and then its roll bones.
std::vector<Gauge> gaugesOf(const PoseRig& rig)
{
    std::vector<Gauge> gauges;
    for (const RollSegment& segment : rig.segments() | std::views::filter(&RollSegment::active)) {
        const Vec3 axis = segment.restVector.normalized();
        gauges.push_back({segment.joint, rig.carrierOf(segment.joint), axis});
        gauges.push_back({farEndOf(segment), segment.joint, axis});
        for (const SegmentBone& roll : segment.bones)
            gauges.push_back({roll.bone, segment.joint, axis});
    }
    return gauges;
}

std::vector<Twist> measure(const PoseRig& rig, const ModelPose& pose, const Windings& before)
{
    std::vector<Twist> twists;
    for (const Gauge& gauge : gaugesOf(rig)) {
        Twist twist =
            twistAbout(rig.turnOf(pose, gauge.against).conjugate() * rig.turnOf(pose, gauge.bone), gauge.axis);
        // Passing the singular swing can add a false whole turn, so counting starts again there.
        if (twist.trust > 0 && !before.empty())
            twist.radians = unwind(twist.radians, before[twists.size()]);
        twists.push_back(twist);
    }
    return twists;
}

void extractAt(const PoseRig& rig, const RollSegment& segment, std::span<const Twist> twists, ModelPose& pose)
{
    const Vec3 start = pose[segment.joint].translation();
    const Vec3 carried = rig.turnOf(pose, segment.joint) * segment.restVector.normalized();
    const Vec3 axis = segment.next ? directionOr(pose[*segment.next].translation() - start, carried) : carried;
    const double atJoint = twists[0].trusted();
    const double atEnd = twists[1].trusted();

    // What to add to each bone's twist in the world. A roll bone gives up the twist it has along with the joint's, so
    // that a clip which has been spread already is not spread twice.
    std::map<BoneIndex, double> changes{{segment.joint, segment.countering ? 0 : -segment.extraction * atJoint}};
    for (std::size_t i = 0; i < segment.bones.size(); ++i) {
        const SegmentBone& roll = segment.bones[i];
        const double share = segment.countering ? 1 - roll.share : roll.share * (1 - segment.propagation);
        if (roll.takesRoll)
            changes[roll.bone] = segment.extraction * (share * (atJoint + atEnd) - atJoint - twists[2 + i].trusted());
    }

    const auto isInLine = [&](BoneIndex bone) { return rig.useOf(bone).node == segment.limb; };
    const auto staysPut = [&](BoneIndex bone) {
        return bone == segment.next || (rig.useOf(bone).node && !isInLine(bone));
    };
    std::map<BoneIndex, Affine> motions;
    for (const BoneIndex bone : rig.carriedBy(segment.joint, staysPut)) {
        const Vec3 pivot = pose[bone].translation();
        if (changes.contains(bone) || isInLine(bone)) {
            const double change = changes.contains(bone) ? changes[bone] : changes[*rig.carrierOf(bone)];
            changes[bone] = change;
            motions.emplace(bone, rigidMotion(pivot, rotationAbout(axis, change), pivot));
        } else {
            motions.emplace(bone, motions.at(*rig.carrierOf(bone)));
        }
        pose[bone] = motions.at(bone) * pose[bone];
    }
}

} // namespace

Windings typedWindings(const PoseRig& rig)
{
    Windings windings;
    for (const Gauge& gauge : gaugesOf(rig)) {
        const auto& turn = rig.character().boneSettings[*gauge.bone].posing.turn;
        double winding = 0;
        if (turn && turn->typedDegrees && gauge.bone != gauge.against) {
            const Mat3 axes = turningAxes(rig.character().skeleton[*gauge.bone], rig.rest()[*gauge.bone]);
            winding = toRadians((axes * *turn->typedDegrees).dot(gauge.axis)) * axes.determinant();
        }
        const auto id = rig.useOf(*gauge.bone).node;
        const MappingNode* limb = id ? findNode(rig.character().mapping, *id) : nullptr;
        if (limb != nullptr && limb->posing.goal && limb->extension && limb->extension->last == gauge.bone &&
            limb->posing.goal->controls.rotationReach == 1)
            winding = toRadians(limb->posing.goal->controls.rollDegrees);
        windings.push_back(winding);
    }
    return windings;
}

Windings measureWindings(const PoseRig& rig, const ModelPose& pose, const Windings& before)
{
    Windings windings;
    for (const Twist& twist : measure(rig, pose, before))
        windings.push_back(twist.radians);
    return windings;
}

void extractRoll(const PoseRig& rig, const Windings& before, ModelPose& pose, const Clip* clip)
{
    const std::vector<Twist> twists = measure(rig, pose, before);
    std::size_t first = 0;
    for (const RollSegment& segment : rig.segments() | std::views::filter(&RollSegment::active)) {
        if (segment.actsOn(clip))
            extractAt(rig, segment, std::span(twists).subspan(first), pose);
        first += 2 + segment.bones.size();
    }
}

Windings ClipWindings::at(const PoseRig& rig, const Clip& clip, double seconds)
{
    constexpr double samplesPerSecond = 60;
    // After a leap through a long clip, a minute of its past is enough, and bounds the wait.
    constexpr std::size_t mostAtOnce = 3600;
    const auto wanted =
        static_cast<std::size_t>(std::clamp(std::min(seconds, clip.duration), 0.0, 1e9) * samplesPerSecond);
    if (wanted < m_first || wanted > m_first + m_samples.size() + mostAtOnce) {
        m_first = wanted - std::min(wanted, mostAtOnce);
        m_samples.clear();
    }
    const Character& character = rig.character();
    while (m_first + m_samples.size() <= wanted) {
        const double time = static_cast<double>(m_first + m_samples.size()) / samplesPerSecond;
        const ModelPose pose = toModel(character.skeleton, sampleClip(character.skeleton, clip, time),
                                       characterFromSource(character.space));
        m_samples.push_back(measureWindings(rig, pose, m_samples.empty() ? Windings() : m_samples.back()));
    }
    return m_samples[wanted - m_first];
}

} // namespace rigwright
