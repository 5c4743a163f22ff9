#include "core/motion/clip_summary.hpp"

#include "core/motion/frames.hpp"
#include "core/motion/loops.hpp"
#include "core/motion/made_clip.hpp"
#include "core/motion/recipes.hpp"

namespace rigwright {

Verdict ClipQuality::verdict() const
{
    if (fault < 1)
        return Verdict::Good;
    return fault < 3 ? Verdict::Doubtful : Verdict::Bad;
}

ClipSummary summariseClip(const Character& character, const Clip& clip, const RetargetReport* report)
{
    const double size = std::max(sizeOf(restInCharacter(character)), 1e-6);
    const std::vector<double> headings = headingsIn(character, clip, evenTimes(clip.duration, 10));
    ClipSummary summary{.seconds = clip.duration,
                        .turnDegrees = toDegrees(headings.back() - headings.front()),
                        .loops = seamOf(character, clip) != Seam::Open};
    std::vector<Vec3> way; // A point a second, which leaves out the sway of the hips.
    for (const double seconds : evenTimes(clip.duration, 1))
        way.push_back(footingOf(character, sampleClip(character.skeleton, clip, seconds)));
    summary.speed = lengthOf(way) / std::max(clip.duration, 1e-6);
    if (summary.speed < 0.05 * size)
        summary.speed = std::max(summary.speed, treadmillSpeed(character, clip));
    if (report != nullptr) {
        const double deepest = std::max({report->penetration, report->skinInGround, report->skinInBody});
        summary.quality = {report->meanSlide, deepest, std::max(report->meanSlide / 0.01, deepest / 0.02) / size};
    }
    return summary;
}

ClipSummary summariseClip(const Character& character, ClipIndex clip)
{
    const MadeClip* made = findMadeClip(character, character.clips[clip].name);
    return summariseClip(character, character.clips[clip],
                         made != nullptr && made->retargeted ? &made->report : nullptr);
}

} // namespace rigwright
