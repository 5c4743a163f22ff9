#include "core/motion/clip_edits.hpp"

#include "core/math/swing_twist.hpp"
#include "core/motion/frames.hpp"
#include "core/motion/joint_places.hpp"
#include "core/motion/loops.hpp"

#include <algorithm>

namespace rigwright {
namespace {

std::vector<double> editedTimes(const Clip& clip, const ClipEdits& edits, TimeRange kept)
{
    if (edits.framesPerSecond || kept.length() <= 0)
        return evenTimes(kept.length(), edits.framesPerSecond.value_or(1));
    constexpr double leastGapSeconds = 2e-5;
    std::vector<double> times{0};
    for (const double time : keyTimesOf(clip))
        if (time > kept.from + leastGapSeconds && time < kept.to - leastGapSeconds)
            times.push_back(time - kept.from);
    times.push_back(kept.length());
    // A correction needs keys of its own where the clip has few.
    for (const LayerKey& key : actingLayer(edits, clip.duration).keys) {
        constexpr int steps = 8;
        for (int step = -2 * steps; step <= 2 * steps; ++step) {
            const double time = key.seconds + edits.layer.fadeSeconds * step / steps - kept.from;
            const auto next = std::ranges::lower_bound(times, time);
            const double room = step == 0 ? 1e-3 : 0.02;
            if (next != times.begin() && next != times.end() && *next - time > room && time - *std::prev(next) > room)
                times.insert(next, time);
        }
    }
    return times;
}

} // namespace

TimeRange keptRange(const ClipEdits& edits, double duration)
{
    if (!edits.trim)
        return {0, duration};
    return {std::clamp(edits.trim->from, 0.0, duration), std::clamp(edits.trim->to, 0.0, duration)};
}

ClipLayer actingLayer(const ClipEdits& edits, double duration)
{
    if (!edits.loopSeconds)
        return edits.layer;
    const TimeRange kept = keptRange(edits, duration);
    ClipLayer layer{edits.layer.fadeSeconds};
    for (const LayerKey& key : edits.layer.keys)
        for (const double cycle : {-1.0, 0.0, 1.0})
            if (kept.holds(key.seconds))
                setKey(layer, {key.seconds + cycle * kept.length(), key.offset});
    return layer;
}

Result<Clip> editClip(const Project& project, const Clip& clip, const ClipEdits& edits, const Progress& progress)
{
    if (edits == ClipEdits())
        return clip;
    const Skeleton& skeleton = project.skeleton;
    const TimeRange kept = keptRange(edits, clip.duration);
    const double easeSeconds = std::min(edits.loopSeconds.value_or(0), kept.length());
    const OffsetAxes axes(project);
    const ClipLayer layer = actingLayer(edits, clip.duration);
    const ClipFrame last = frameOf(skeleton, clip, kept.to);
    ClipFrame goal = frameOf(skeleton, clip, kept.from);
    goal.pose = startAgain(project, goal.pose, last.pose);

    const auto frameAt = [&](double seconds) {
        ClipFrame frame = frameOf(skeleton, clip, kept.from + seconds);
        if (easeSeconds > 0)
            closeGap(frame, last, goal, smoothStep(kept.length() - easeSeconds, kept.length(), seconds));
        axes.add(offsetAt(layer, kept.from + seconds), 1, frame.pose);
        return frame;
    };
    return clipFromFrames(skeleton, editedTimes(clip, edits, kept), frameAt, progress).map([&](Clip edited) {
        edited.timing = {clip.timing.start + kept.from, edits.framesPerSecond.value_or(frameRateOf(clip)),
                         edits.loopSeconds ? true : clip.timing.loops};
        return edited;
    });
}

TimeRange findCycle(const Project& project, const Clip& clip, TimeRange within)
{
    constexpr double shortestSeconds = 1.0 / 3;
    constexpr double longestSeconds = 4;
    constexpr double mostFrames = 3000;
    const std::vector<double> times = evenTimes(within.length(), std::min(30.0, mostFrames / within.length()));
    const Eigen::MatrixXd places = jointPlaces(project, clip, bodyBones(project), within.from, times);
    const auto apart = [&](std::size_t a, std::size_t b) {
        return (places.col(static_cast<Eigen::Index>(a)) - places.col(static_cast<Eigen::Index>(b))).norm();
    };

    TimeRange best = within;
    double leastMismatch = 0.5;
    for (std::size_t first = 0; first + 1 < times.size(); ++first) {
        double furthest = 1e-6;
        for (std::size_t last = first + 1; last < times.size() && times[last] - times[first] < longestSeconds; ++last) {
            furthest = std::max(furthest, apart(first, last));
            // The next frames must agree too, or a leg swinging forward would pass for one swinging back.
            const double next = last + 1 < times.size() ? apart(first + 1, last + 1) : apart(first, last);
            const double seconds = times[last] - times[first];
            const double mismatch = (apart(first, last) + next) / 2 / furthest + 0.02 * seconds;
            if (seconds >= shortestSeconds && furthest > 1e-6 && mismatch < leastMismatch) {
                leastMismatch = mismatch;
                best = {within.from + times[first], within.from + times[last]};
            }
        }
    }
    return best;
}

} // namespace rigwright
