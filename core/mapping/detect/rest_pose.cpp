#include "core/mapping/detect/rest_pose.hpp"

#include "core/mapping/detect/degree.hpp"

namespace rigwright::detect {
namespace {

// How much better a pose must read than the one before it in the order of preference: bind, saved, orient, a clip.
constexpr double savedMargin = 0.45;
constexpr double orientMargin = 0.3;
constexpr double clipMargin = 0.5;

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

std::optional<Rest> bestMoment(const Evidence& evidence, std::size_t count)
{
    std::optional<Rest> best;
    for (const ClipTime& time : spreadOverClips(evidence.character, count)) {
        const RestChoice choice{DetectionMode::CurrentValues, time};
        if (Rest rest = tryRest(evidence, choice, chosenPose(evidence.character, choice));
            !best || scoreOf(rest) > scoreOf(*best))
            best = std::move(rest);
    }
    return best;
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
    const auto trial = bestMoment(evidence, trialMoments);
    if (!trial || trial->reading.fitness < still.reading.fitness + clipMargin)
        return still;
    const auto searched = bestMoment(evidence, searchedMoments);
    return scoreOf(*searched) > scoreOf(*trial) ? *searched : *trial;
}

} // namespace rigwright::detect
