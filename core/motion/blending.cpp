#include "core/motion/blending.hpp"

#include "core/math/swing_twist.hpp"
#include "core/motion/frames.hpp"
#include "core/motion/phases.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace rigwright {
namespace {

/// Motion capture at 120 frames a second would only slow a blend down.
constexpr double fastestBlendRate = 60;

/// A weighted sum of frames, whose weights come to 1.
class FrameMixer {
public:
    FrameMixer(const Character& character, std::span<const WeightedClip> clips) : m_character(character)
    {
        for (const WeightedClip& each : clips) {
            m_rate = std::clamp(frameRateOf(each.clip), m_rate, fastestBlendRate);
            for (const auto& [channel, value] : frameOf(character.skeleton, each.clip, 0).channels)
                m_resting[channel] = restingValue(character, channel);
        }
    }

    [[nodiscard]] double framesPerSecond() const { return m_rate; }

    /// `shift` moves the whole body, in character space.
    void add(const Clip& clip, double seconds, const Vec3& shift, double weight)
    {
        const Skeleton& skeleton = m_character.skeleton;
        const ClipFrame frame = frameOf(skeleton, clip, seconds);
        const Vec3 shiftInSource = characterFromSource(m_character.space).linear().inverse() * shift;
        if (m_sum.pose.empty())
            m_sum = {Pose(skeleton.size(), {.rotation = Quat(0, 0, 0, 0), .scale = Vec3::Zero()}), m_resting};
        for (const BoneIndex bone : skeleton.indices()) {
            const Transform& local = frame.pose[bone];
            Transform& sum = m_sum.pose[bone];
            sum.translation += weight * (local.translation + (skeleton[bone].parent ? Vec3(0, 0, 0) : shiftInSource));
            sum.rotation.coeffs() +=
                (sum.rotation.dot(local.rotation) < 0 ? -weight : weight) * local.rotation.coeffs();
            sum.scale += weight * local.scale;
        }
        for (const auto& [channel, value] : frame.channels)
            m_sum.channels[channel] += static_cast<float>(weight) * (value - m_resting[channel]);
    }

    [[nodiscard]] ClipFrame take()
    {
        for (Transform& local : m_sum.pose)
            local.rotation.normalize();
        return std::exchange(m_sum, {});
    }

private:
    const Character& m_character;
    std::map<FloatChannel, float> m_resting;
    ClipFrame m_sum;
    double m_rate = 30;
};

Vec3 footingAt(const Project& project, const Clip& clip, double seconds)
{
    return footingOf(project, sampleClip(project.skeleton, clip, seconds));
}

/// The pelvis in one pose, in character space.
struct Bearing {
    Vec3 footing;
    Quat turn; ///< From rest.
};

class BearingGauge {
public:
    explicit BearingGauge(const Character& character)
        : m_character(character),
          m_pelvis(travellingBone(character)),
          m_fromRest(safeInverse(restInCharacter(character)[m_pelvis]))
    {
    }

    [[nodiscard]] Bearing of(const Pose& pose) const
    {
        const Affine pelvis = toModel(m_character.skeleton, pose, characterFromSource(m_character.space))[m_pelvis];
        return {rejectFrom(pelvis.translation(), Vec3::UnitY()), decompose(pelvis * m_fromRest).rotation};
    }

    [[nodiscard]] Bearing at(const Clip& clip, double seconds) const
    {
        return of(sampleClip(m_character.skeleton, clip, seconds));
    }

private:
    const Character& m_character;
    BoneIndex m_pelvis;
    Affine m_fromRest;
};

/// The turn about the vertical that makes `to` face as `from` does while they overlap.
Quat turnToFollow(const BearingGauge& gauge, const Clip& from, const Clip& to, double start, double overlap)
{
    constexpr int steps = 8;
    Vec3 ahead = Vec3::Zero();
    for (int step = 0; step <= steps; ++step) {
        const double seconds = overlap * step / steps;
        const Twist apart =
            twistAbout(gauge.at(from, start + seconds).turn * gauge.at(to, seconds).turn.conjugate(), Vec3::UnitY());
        ahead += rotationAbout(Vec3::UnitY(), apart.radians) * Vec3(0, 0, apart.trust);
    }
    const double radians = std::atan2(ahead.x(), ahead.z());
    // Hips swing as they walk and stand askew, which must not send a straight walk off at an angle.
    return rotationAbout(Vec3::UnitY(), radians * smoothStep(toRadians(15), toRadians(30), std::abs(radians)));
}

/// Moves the whole pose over the ground, from one bearing to the place and the heading of another.
void moveBearing(const Project& project, const Bearing& from, const Bearing& to, Pose& pose)
{
    const Quat turn = rotationAbout(Vec3::UnitY(), twistAbout(to.turn * from.turn.conjugate(), Vec3::UnitY()).radians);
    const Affine space = characterFromSource(project.space);
    const Affine move = space.inverse() * toAffine({to.footing - turn * from.footing, turn}) * space;
    for (const BoneIndex bone : pose.indices()) {
        if (project.skeleton[bone].parent)
            continue;
        pose[bone].translation = move * pose[bone].translation;
        pose[bone].rotation = (Quat(Mat3(move.linear())) * pose[bone].rotation).normalized();
    }
}

/// As many as the shortest capture has, or else the fewest after which every loop is back at its start.
double cyclesOfBlend(std::span<const WeightedClip> clips, std::span<const Strides> strides)
{
    constexpr std::size_t most = 60;
    std::size_t whole = 1;
    std::optional<double> shortest;
    for (std::size_t i = 0; i < clips.size(); ++i) {
        if (clips[i].weight > 0 && strides[i].lasts)
            shortest = std::min(*strides[i].lasts, shortest.value_or(*strides[i].lasts));
        else if (const std::size_t both = std::lcm(whole, strides[i].count()); clips[i].weight > 0)
            whole = both <= most ? both : std::max(whole, strides[i].count());
    }
    return shortest.value_or(static_cast<double>(whole));
}

} // namespace

Result<Clip> blendClips(const Character& character, std::span<const WeightedClip> clips, BlendTiming timing,
                        const Progress& progress)
{
    const bool inStep = timing == BlendTiming::InStep;
    const std::vector<Strides> strides = inStep ? matchStrides(character, clips) : std::vector<Strides>();
    double total = 0;
    double movingWeight = 0; // A single pose has no pace to offer.
    double weightedSeconds = 0;
    double longest = 0;
    std::vector<Vec3> travels;
    for (const auto& [clip, weight, loop] : clips) {
        total += weight;
        movingWeight += clip.duration > 0 ? weight : 0;
        weightedSeconds += inStep ? weight * strides[travels.size()].meanSeconds() : 0;
        longest = std::max(longest, weight > 0 ? clip.duration : 0);
        travels.emplace_back(footingAt(character, clip, clip.duration) - footingAt(character, clip, 0));
    }
    if (total <= 0)
        return refusal("no behaviour is enabled with any weight");
    const double cycleSeconds = movingWeight > 0 ? weightedSeconds / movingWeight : 0;
    const double duration = inStep ? cycleSeconds * cyclesOfBlend(clips, strides) : longest;

    FrameMixer mixer(character, clips);
    const auto frameAt = [&](double seconds) {
        for (std::size_t i = 0; i < clips.size(); ++i) {
            const auto& [clip, weight, loop] = clips[i];
            const bool stepped = cycleSeconds > 0 && clip.duration > 0;
            const double own = stepped ? strides[i].secondsAt(seconds / cycleSeconds) : seconds;
            const double skipped = stepped ? strides[i].secondsAt(0) / clip.duration : 0;
            const double laps =
                loop && clip.duration > 0 ? std::max(std::ceil(own / clip.duration - 1e-9) - 1, 0.0) : 0;
            if (weight > 0)
                mixer.add(clip, own - laps * clip.duration, (laps - skipped) * travels[i], weight / total);
        }
        return mixer.take();
    };
    return clipFromFrames(character.skeleton, evenTimes(duration, mixer.framesPerSecond()), frameAt, progress);
}

Result<Clip> crossFade(const Character& character, const Clip& from, const Clip& to, double seconds,
                       const Progress& progress)
{
    // A single pose can be held for any length of fade.
    const auto room = [&](const Clip& clip) { return clip.duration > 0 ? clip.duration : seconds; };
    const double overlap = std::min({seconds, room(from), room(to)});
    const double start = room(from) - overlap;
    const auto shareAt = [&](double now) { return smoothStep(start, start + std::max(overlap, 1e-6), now); };
    const BearingGauge gauge(character);
    const Quat follow = turnToFollow(gauge, from, to, start, overlap);

    FrameMixer mixer(character, std::array{WeightedClip{from}, WeightedClip{to}});
    Bearing leaving = gauge.at(from, 0);
    Bearing coming = gauge.at(to, 0);
    Vec3 footing = leaving.footing;
    double before = 0;
    const auto frameAt = [&](double now) {
        // Velocities are blended. A blend of places would slide back to where the second clip began.
        const Vec3 left = std::exchange(leaving, gauge.at(from, now)).footing;
        const Vec3 came = std::exchange(coming, gauge.at(to, now - start)).footing;
        const double pace = shareAt((std::exchange(before, now) + now) / 2);
        footing += (1 - pace) * (leaving.footing - left) + pace * (follow * (coming.footing - came));

        const double share = shareAt(now);
        mixer.add(from, now, Vec3::Zero(), 1 - share);
        mixer.add(to, now - start, Vec3::Zero(), share);
        ClipFrame frame = mixer.take();
        if (share > 0)
            moveBearing(character, gauge.of(frame.pose), {footing, leaving.turn.slerp(share, follow * coming.turn)},
                        frame.pose);
        return frame;
    };
    return clipFromFrames(character.skeleton, evenTimes(start + room(to), mixer.framesPerSecond()), frameAt, progress);
}

} // namespace rigwright
