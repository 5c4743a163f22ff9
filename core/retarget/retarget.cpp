#include "core/retarget/retarget.hpp"

#include "core/math/swing_twist.hpp"
#include "core/retarget/contact_solver.hpp"
#include "core/retarget/contacts.hpp"
#include "core/retarget/named_tracks.hpp"
#include "core/retarget/performance.hpp"
#include "core/retarget/plain_poses.hpp"
#include "core/retarget/recorder.hpp"
#include "core/retarget/undriven.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace rigwright {
namespace {

using namespace retarget;

Diagnostics unusedChoices(const Character& source, const Character& target, const RetargetOptions& options)
{
    Diagnostics warnings;
    const auto check = [&](const Character& character, const std::string& name, std::string_view what) {
        if (std::ranges::count(labelParts(character), name, &PartLabel::name) == 0)
            warnings.push_back(
                warning({.place = fmt::format("limb '{}'", name),
                         .cause = fmt::format("'{}' has none of this name, so {} not used", character.name, what)}));
    };
    for (const LimbPair& pair : options.pairs) {
        check(target, pair.target, "its pairing is");
        if (!pair.source.empty())
            check(source, pair.source, "its pairing is");
    }
    for (const LegContacts& leg : options.contacts)
        check(source, leg.leg, "its contacts are");
    return warnings;
}

/// A long capture is worked on a few minutes at a time, so that what it needs does not grow with its length.
constexpr std::size_t mostFrames = 20'000;
constexpr std::size_t overlapFrames = 400;

std::vector<std::span<const double>> stretchesOf(std::span<const double> times)
{
    const std::size_t count = 1 + times.size() / mostFrames;
    std::vector<std::span<const double>> stretches;
    for (std::size_t i = 0; i < count; ++i) {
        const std::size_t first = times.size() * i / count - (i > 0 ? overlapFrames : 0);
        stretches.push_back(times.subspan(first, times.size() * (i + 1) / count - first));
    }
    return stretches;
}

Progress shareOf(const Progress& progress, std::size_t index, std::size_t count)
{
    return progress.step(static_cast<double>(index) / static_cast<double>(count),
                         static_cast<double>(index + 1) / static_cast<double>(count));
}

/// Every stretch has the same contacts in the same order.
template <class Contacts>
void join(std::vector<Contacts>& all, std::vector<Contacts> more, double duration)
{
    for (std::size_t i = 0; i < all.size(); ++i)
        std::ranges::copy(all[i].spans, std::back_inserter(more[i].spans));
    for (Contacts& each : more)
        each.spans = tidied(std::move(each.spans), duration);
    all = std::move(more);
}

Anatomy withStance(const Character& character, const RetargetOptions& options)
{
    Anatomy body(character);
    if (options.posture && options.method == RetargetMethod::BodyPlan)
        takeStance(body, *options.posture);
    return body;
}

/// A clip on the skeleton that it was made for fits its skin already, unless it has been given another.
bool hasOtherSkin(const Character& source, const Character& target)
{
    const auto samePoints = [](const Mesh& a, const Mesh& b) { return a.geometry->positions == b.geometry->positions; };
    return !source.meshes.empty() && !target.meshes.empty() &&
           !std::ranges::equal(source.meshes, target.meshes, samePoints);
}

class Retargeting {
public:
    Retargeting(const Character& source, const Clip& clip, const Surface& surface, RetargetOptions options)
        : m_source(source),
          m_clip(clip),
          m_target(surface.body),
          m_options(std::move(options)),
          m_surface(surface),
          m_times(movingTimes(source.skeleton, clip))
    {
        const Character& target = m_target.rig.character();
        m_result.warnings = unusedChoices(source, target, m_options);
        m_result.ownSkeleton = isSameSkeleton(m_source, m_target);
        if (m_options.method == RetargetMethod::ShareRotations)
            m_options = {.method = m_options.method,
                         .travel = m_options.travel,
                         .lockFeet = false,
                         .mirror = m_options.mirror,
                         .contacts = m_options.contacts,
                         .bodyContacts = false};
        const bool changed = !m_result.ownSkeleton || m_options.ground.height > 0 || !m_options.pairs.empty() ||
                             m_options.posture.value_or(Posture()) != Posture();
        m_result.feetLocked = m_options.lockFeet.value_or(changed || !m_options.contacts.empty());
        m_options.lockFeet = m_result.feetLocked;
        if (m_options.bodyContacts)
            m_sourceSurface.emplace(m_source);
        m_solvesContacts = changed || m_result.feetLocked || !m_options.touches.empty() || hasOtherSkin(source, target);
        m_result.pairs = pairLimbs(source, target, m_options.pairs);
        if (m_result.ownSkeleton)
            return;
        dropLeadingPose(m_source, clip, m_times);
        if (m_options.method == RetargetMethod::BodyPlan)
            std::ranges::copy(undrivenParts(source, target, m_options.pairs), std::back_inserter(m_result.warnings));
    }

    Result<Retargeted> run(const Progress& progress)
    {
        Recorder recorder(m_target.rig.character(), m_times.size());
        const auto stretches = stretchesOf(m_times);
        for (std::size_t i = 0; i < stretches.size(); ++i)
            if (const Status done = retarget(stretches[i], recorder, shareOf(progress, i, stretches.size())); !done)
                return failure(done.error());
        m_result.report = reportOver(m_result.readings, m_times.front(), m_times.back());
        if (m_result.stage.linear()(1, 1) < 0.5 && !m_result.ownSkeleton)
            m_result.warnings.push_back(
                warning({.place = fmt::format("clip '{}'", m_clip.name),
                         .cause = "it stands along another axis than its skeleton rests along, so it was stood "
                                  "upright; if it is meant to lie, state the source's up axis"}));
        makeClip(recorder.finish(m_times, m_target.pelvis));
        m_result.clip.needsRoll =
            m_clip.needsRoll || (m_options.method == RetargetMethod::BodyPlan && !m_result.ownSkeleton);
        return std::move(m_result);
    }

private:
    Status retarget(std::span<const double> times, Recorder& recorder, const Progress& progress)
    {
        auto neutral = describeMotion(m_source, m_clip, {times.begin(), times.end()}, progress.step(0, 0.2));
        if (!neutral)
            return failure(neutral.error());
        neutral->loops = neutral->loops && times.size() == m_times.size();
        correctContacts(*neutral, m_options.contacts);
        join(m_result.contacts, contactsOf(*neutral), m_clip.duration);
        m_result.stage = neutral->stage;
        if (m_options.mirror)
            mirrorMotion(*neutral);
        if (m_options.posture && m_options.posture->hands != HandPose::Own)
            dropStubs(*neutral);
        const auto binding =
            bindMotion(*neutral, m_target, m_result.pairs, m_result.feetLocked ? FootLocking::On : FootLocking::Off,
                       progress.step(0.2, 0.3));
        if (!binding)
            return failure(binding.error());
        std::vector<LegContacts> planted;
        for (const BoundLimb& limb : binding->limbs)
            if (limb.walks)
                planted.push_back({limb.part->label.name, limb.contacts});
        join(m_result.targetContacts, std::move(planted), m_clip.duration);

        PlainPoses poses({m_source, m_clip, m_target, m_options, m_result.pairs, *neutral, *binding},
                         m_result.ownSkeleton);
        if (Status ready = poses.prepare(progress.step(0.3, 0.35)); !ready)
            return ready;
        if (!m_overlap.empty())
            poses.meet(overlapFrames / 2, m_overlap[overlapFrames / 2]);
        std::optional<ContactSolver> solver;
        return (m_sourceSurface ? fitContacts(poses, solver, progress.step(0.35, 0.75)) : Status()).and_then([&] {
            return record(poses, solver, recorder, progress.step(0.75, 1));
        });
    }

    Status fitContacts(PlainPoses& poses, std::optional<ContactSolver>& solver, const Progress& progress)
    {
        const NeutralMotion& neutral = poses.inputs().neutral;
        const Binding& binding = poses.inputs().binding;
        ContactFinder finder(*m_sourceSurface, m_surface,
                             {m_result.pairs, m_options.mirror, m_result.ownSkeleton,
                              binding.stride * m_target.legLength / m_source.legLength});
        std::vector<std::size_t> frames;
        for (std::size_t frame = 0; frame < neutral.times.size(); ++frame) {
            if (progress.cancelled())
                return cancellation();
            const double seconds = neutral.times[frame];
            if (frame > 0 && frame + 1 < neutral.times.size() &&
                seconds - neutral.times[frames.back()] < skinStepSeconds)
                continue;
            frames.push_back(frame);
            finder.read(seconds, poseIn(m_source.rig.character(), m_clip, seconds, neutral.stage), poses.bodyAt(frame));
        }
        const BodyContacts contacts = std::move(finder).finish(m_options.touches);
        join(m_result.bodyContacts, contacts.named(), m_clip.duration);
        if (!m_solvesContacts)
            return {};
        const auto poseAt = [&](std::size_t moment) -> const ModelPose& { return poses.bodyAt(frames[moment]); };
        return solver.emplace(m_surface, binding.limbs, m_options.ground)
            .solve(contacts, poseAt, neutral.loops, progress);
    }

    Status record(PlainPoses& poses, std::optional<ContactSolver>& solver, Recorder& recorder, const Progress& progress)
    {
        const std::vector<double>& times = poses.inputs().neutral.times;
        const std::vector<BoundLimb>& limbs = poses.inputs().binding.limbs;
        const std::size_t kept = times.size() - (times.back() < m_times.back() ? overlapFrames : 0);
        const std::vector<ModelPose> before = std::exchange(m_overlap, {});
        ErrorMeter meter(m_surface, limbs, m_options.ground);
        for (std::size_t frame = 0; frame < times.size(); ++frame) {
            if (progress.cancelled())
                return cancellation();
            if (frame % 256 == 0)
                progress.report(static_cast<double>(frame) / static_cast<double>(times.size()));
            ModelPose pose = poses.bodyAt(frame);
            if (solver)
                solver->apply(times[frame], pose);
            poses.finish(frame, pose);
            if (frame >= kept) {
                m_overlap.push_back(std::move(pose));
                continue;
            }
            if (frame < before.size())
                pose = blended(before[frame], pose, smoothStep(0.35, 0.65, static_cast<double>(frame) / overlapFrames));
            meter.add(times[frame], pose, poses.originAt(frame), poses.misses());
            recorder.add(pose);
        }
        std::ranges::copy(meter.readings(), std::back_inserter(m_result.readings));
        return {};
    }

    [[nodiscard]] ModelPose blended(const ModelPose& from, const ModelPose& to, double share) const
    {
        const Skeleton& skeleton = m_target.rig.character().skeleton;
        const Affine space = characterFromSource(m_target.rig.character().space);
        Pose pose = toLocal(skeleton, from, space);
        const Pose other = toLocal(skeleton, to, space);
        for (const BoneIndex bone : pose.indices()) {
            pose[bone].translation += (other[bone].translation - pose[bone].translation) * share;
            pose[bone].rotation = pose[bone].rotation.slerp(share, other[bone].rotation);
        }
        return toModel(skeleton, pose, space);
    }

    void makeClip(KeyedMotion motion)
    {
        const Character& target = m_target.rig.character();
        if (const auto lost = carryNamedTracks(m_clip, target, m_options.mirror, motion); !lost.empty())
            m_result.warnings.push_back(warning(
                {.place = fmt::format("clip '{}'", m_clip.name),
                 .cause = fmt::format("'{}' lacks these blend shapes: {}", target.name, fmt::join(lost, ", "))}));
        m_result.clip = {.name = m_clip.name,
                         .duration = m_clip.duration,
                         .motion = std::make_shared<const Motion>(std::move(motion)),
                         .timing = m_clip.timing};
        m_result.clip.timing.frameRate = frameRateOf(m_clip);
        for (const BoneIndex bone : target.skeleton.indices())
            m_result.clip.trackBones.emplace_back(bone);
    }

    Anatomy m_source;
    const Clip& m_clip;
    const Anatomy& m_target;
    RetargetOptions m_options;
    const Surface& m_surface;
    std::optional<Surface> m_sourceSurface; ///< Set if body contacts are looked for.
    bool m_solvesContacts = false;
    std::vector<double> m_times;
    std::vector<ModelPose> m_overlap; ///< The end of the stretch before.
    Retargeted m_result;
};

} // namespace

struct Retargeter::Prepared {
    Prepared(const Character& target, RetargetOptions chosen)
        : options(std::move(chosen)), body(withStance(target, options)), surface(body)
    {
    }

    RetargetOptions options;
    Anatomy body;
    Surface surface;
};

Result<Retargeter> Retargeter::prepare(const Character& target, const RetargetOptions& options)
{
    Status ready = checkRetargeting(target, target, options);
    if (ready && options.posture && !isSound(options.posture->pose, target.skeleton))
        ready = refusal("the retarget pose names a bone that does not exist, or holds a number that is out of range");
    return ready.map([&] { return Retargeter(std::make_shared<const Prepared>(target, options)); });
}

Result<Retargeted> Retargeter::retarget(const Character& source, const Clip& clip, const Progress& progress) const
{
    const auto& [options, body, surface] = *m_prepared;
    Status ready = checkRetargeting(source, body.rig.character(), options);
    if (ready && options.method == RetargetMethod::ShareRotations)
        ready = canShareRotations(source, body.rig.character());
    if (!ready)
        return failure(ready.error());
    return Retargeting(source, clip, surface, options).run(progress);
}

Result<Retargeted> retargetClip(const Character& source, const Clip& clip, const Character& target,
                                const RetargetOptions& options, const Progress& progress)
{
    return Retargeter::prepare(target, options).and_then([&](const Retargeter& retargeter) {
        return retargeter.retarget(source, clip, progress);
    });
}

Status checkPosture(const Posture& posture)
{
    if (std::abs(posture.armSpreadDegrees) <= 90 && std::abs(posture.leanDegrees) <= 90 &&
        std::abs(posture.stanceWidth) <= 1e4 && std::abs(posture.hipHeight) <= 1e4)
        return {};
    return refusal("arm spread and lean must be within 90 degrees, and stance width and hip height within 10,000 m");
}

Status checkOptions(const RetargetOptions& options)
{
    const auto within = [](double value, double least, double most) { return value >= least && value <= most; };
    if (!within(options.ground.height, 0, 1e4))
        return refusal("the height of the hills must be from 0 to 10,000 m");
    if (!within(options.ground.wavelength, 1e-3, 1e6))
        return refusal("the distance between hills must be from 0.001 to 1,000,000 m");
    if (const Status sound = options.posture ? checkPosture(*options.posture) : Status(); !sound)
        return sound;
    for (const LegContacts& leg : options.contacts)
        for (const ContactSpan& span : leg.spans)
            if (!std::isfinite(span.from) || !std::isfinite(span.to) || span.from > span.to)
                return failure(
                    {.place = fmt::format("limb '{}'", leg.leg), .cause = "a contact must not end before it starts"});
    return {};
}

std::vector<FrameReading> measureSkin(const Character& character, const Clip& clip, const Hills& ground)
{
    const Anatomy body(character);
    const Surface surface(body);
    ErrorMeter meter(surface, {}, ground);
    constexpr double readingsPerSecond = 30;
    for (int step = 0; step / readingsPerSecond <= clip.duration; ++step) {
        const double seconds = step / readingsPerSecond;
        meter.add(seconds, poseIn(character, clip, seconds), Vec3::Zero(), {});
    }
    return meter.readings();
}

double treadmillSpeed(const Character& character, const Clip& clip)
{
    constexpr double longestSeconds = 10;
    if (!hasPelvis(character))
        return 0;
    const Anatomy anatomy(character);
    std::vector<double> times = movingTimes(character.skeleton, clip);
    std::erase_if(times, [last = times.front() + longestSeconds](double seconds) { return seconds > last; });
    return describeMotion(anatomy, clip, std::move(times))->treadmill.norm() * anatomy.legLength;
}

Result<std::vector<LegContacts>> findContacts(const Character& character, const Clip& clip, const Progress& progress)
{
    if (!hasPelvis(character))
        return std::vector<LegContacts>();
    const Anatomy anatomy(character);
    std::vector<double> times = movingTimes(character.skeleton, clip);
    dropLeadingPose(anatomy, clip, times);
    const auto stretches = stretchesOf(times);
    std::vector<LegContacts> contacts;
    for (std::size_t i = 0; i < stretches.size(); ++i) {
        const auto neutral = describeMotion(anatomy, clip, {stretches[i].begin(), stretches[i].end()},
                                            shareOf(progress, i, stretches.size()));
        if (!neutral)
            return failure(neutral.error());
        join(contacts, contactsOf(*neutral), clip.duration);
    }
    return contacts;
}

} // namespace rigwright
