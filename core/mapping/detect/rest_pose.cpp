#include "core/mapping/detect/rest_pose.hpp"

#include "core/mapping/detect/body_plan.hpp"
#include "core/mapping/detect/degree.hpp"

#include <cmath>
#include <set>

namespace rigwright::detect {
namespace {

// How much better a pose must read than the one before it in the order of preference: bind, saved, orient, a clip.
constexpr double savedMargin = 0.45;
constexpr double orientMargin = 0.3;
constexpr double clipMargin = 0.5;

/// How much better a moment must read than a still one, when its bones turn at this many radians a second.
constexpr double movingPenalty = 0.5;
constexpr double briskTurning = 0.5;

constexpr std::size_t trialMoments = 3;
constexpr std::size_t searchedMoments = 16;

/// Some formats lay every bone along one axis, and leave the body's shape to the motion. 1 for such a pose.
double collapse(const Figure& figure, const Reading& reading)
{
    if (reading.girdles.size() < 2)
        return 0;
    Vec3 sum = Vec3::Zero();
    double total = 0;
    for (const BoneIndex bone : figure.evidence.bones) {
        if (const auto parent = figure[bone].parent; parent && !figure[*parent].anchor) {
            sum += figure[bone].at - figure[*parent].at;
            total += figure[bone].link;
        }
    }
    return ramp(ratio(sum.norm(), total), 0.6, 0.75);
}

Rest tryRest(const Evidence& evidence, const RestChoice& choice, const Pose& pose)
{
    const Figure figure(evidence, pose);
    Rest rest{choice, readFigure(figure)};
    rest.reading.fitness -= collapse(figure, rest.reading);
    return rest;
}

bool areAlike(const Pose& a, const Pose& b)
{
    return std::ranges::equal(a, b, [](const Transform& x, const Transform& y) {
        return x.rotation.angularDistance(y.rotation) < 1e-3 &&
               (x.translation - y.translation).norm() <= 1e-3 * x.translation.norm() + 1e-6 &&
               x.scale.isApprox(y.scale, 1e-3);
    });
}

double scoreOf(const Rest& rest)
{
    return rest.reading.fitness + rest.reading.expected;
}

Rest bestStillPose(const Evidence& evidence)
{
    const Character& character = evidence.character;
    const RestChoice first{character.source.hasBindPose ? DetectionMode::BindPose : DetectionMode::CurrentValues};
    std::vector<Pose> tried{chosenPose(character, first)};
    Rest best = tryRest(evidence, first, tried.front());
    for (const DetectionMode mode : {DetectionMode::CurrentValues, DetectionMode::JointOrient}) {
        // A skin that was bound in a pose was modelled in it, whatever shape the joints' orientations make.
        if (mode == DetectionMode::JointOrient && character.source.hasBindPose && !character.meshes.empty())
            continue;
        Pose pose = chosenPose(character, {mode});
        if (std::ranges::any_of(tried, [&](const Pose& other) { return areAlike(pose, other); }))
            continue;
        const double margin = best.choice.mode == DetectionMode::BindPose ? savedMargin : orientMargin;
        if (Rest rest = tryRest(evidence, {mode}, pose); scoreOf(rest) > scoreOf(best) + margin)
            best = std::move(rest);
        tried.push_back(std::move(pose));
    }
    return best;
}

/// How fast the bones turn at a moment, in radians a second on average. It is the lesser over two short spans, since a
/// capture may jump from one frame in a reference pose into its motion.
double turningSpeed(const Evidence& evidence, const ClipTime& time)
{
    constexpr double spanSeconds = 0.1;
    const Character& character = evidence.character;
    const Clip& clip = character.clips[time.clip];
    const double start = std::max(std::min(time.seconds, clip.duration - 2 * spanSeconds), 0.0);
    const Pose middle = sampleClip(character.skeleton, clip, start + spanSeconds);
    const auto turnedAt = [&](double seconds) {
        const Pose other = sampleClip(character.skeleton, clip, seconds);
        double radians = 0;
        for (const BoneIndex bone : evidence.bones)
            radians += middle[bone].rotation.angularDistance(other[bone].rotation);
        return radians;
    };
    return ratio(std::min(turnedAt(start), turnedAt(start + 2 * spanSeconds)),
                 spanSeconds * static_cast<double>(evidence.bones.size()));
}

std::vector<Rest> tryMoments(const Evidence& evidence, std::size_t count)
{
    std::vector<Rest> moments;
    for (const ClipTime& time : spreadOverClips(evidence.character, count)) {
        const RestChoice choice{DetectionMode::CurrentValues, time};
        moments.push_back(tryRest(evidence, choice, chosenPose(evidence.character, choice)));
    }
    return moments;
}

/// The first bones of the limbs, the head and the tail that a pose shows.
std::set<BoneIndex> partsOf(const Evidence& evidence, const Rest& rest)
{
    const Figure figure(evidence, chosenPose(evidence.character, rest.choice));
    const View view(figure, rest.reading.symmetry, rest.reading.girdles, rest.reading.axes);
    const BodyPlan plan = planBody(view);
    std::set<BoneIndex> parts;
    for (const Verdict& limb : plan.limbs)
        for (const Appendage& member : limb.stance.girdle->members)
            parts.insert(member.bones.front());
    for (const std::optional<BodyEnd>& end : {plan.head, plan.tail})
        if (end && !end->path.empty())
            parts.insert(end->path.front());
    return parts;
}

/// All motion is measured from the rest pose, so a still moment may read a little worse than one in mid-stride. But the
/// one that reads best says what parts the body has: a tail that hangs, say, may be lost on another.
Rest bestMoment(const Evidence& evidence, const std::vector<Rest>& moments)
{
    const std::set<BoneIndex> parts = partsOf(evidence, *std::ranges::max_element(moments, {}, scoreOf));
    return *std::ranges::max_element(moments, {}, [&](const Rest& rest) {
        if (partsOf(evidence, rest) != parts)
            return -HUGE_VAL;
        return scoreOf(rest) - movingPenalty * ramp(turningSpeed(evidence, *rest.choice.clipTime), 0, briskTurning);
    });
}

} // namespace

Rest findRest(const Evidence& evidence)
{
    const Character& character = evidence.character;
    if (const auto& choice = character.options.rest)
        return tryRest(evidence, *choice, chosenPose(character, *choice));

    Rest still = bestStillPose(evidence);
    if (still.choice.mode == DetectionMode::BindPose)
        return still;
    std::vector<Rest> moments = tryMoments(evidence, trialMoments);
    if (moments.empty() ||
        std::ranges::max_element(moments, {}, scoreOf)->reading.fitness < still.reading.fitness + clipMargin)
        return still;
    std::ranges::move(tryMoments(evidence, searchedMoments), std::back_inserter(moments));
    return bestMoment(evidence, moments);
}

} // namespace rigwright::detect
