#include "core/crowd/takes.hpp"

#include "core/character/bake.hpp"
#include "core/math/swing_twist.hpp"
#include "core/motion/footfalls.hpp"
#include "core/motion/frames.hpp"
#include "core/motion/loops.hpp"
#include "core/pose/poser.hpp"
#include "core/retarget/binding.hpp"
#include "core/retarget/plan_rows.hpp"
#include "core/retarget/player.hpp"
#include "core/retarget/retarget.hpp"

#include <algorithm>

namespace rigwright::crowd {
namespace {

using namespace retarget;

constexpr double longestTakeSeconds = 120;

/// By bone and then by frame; empty for a bone that never turns.
using TurnKeys = PerBone<std::vector<Quat>>;

void noteTurn(std::vector<Quat>& keys, std::size_t frame, const Quat& turn)
{
    if (keys.empty() && turn.vec().norm() < 1e-3)
        return;
    keys.resize(frame, Quat::Identity());
    keys.push_back(turn);
}

/// What the body plan does not say of a clip. Neither depends on a member's build.
struct Details {
    TurnKeys loose; ///< Of a bone that the plan does not key, on its carrier.
    TurnKeys rolls; ///< A last turn about the limb.
};

Details detailsOf(const Anatomy& body, Poser& poser, ClipIndex clip, const NeutralMotion& neutral, const Plan& plan)
{
    const PoseRig& rig = body.rig;
    PerBone<std::optional<Vec3>> rollAxes(plan.bones);
    for (const RollSegment& segment : rig.segments()) {
        rollAxes[segment.joint] = directionOr(segment.restVector, Vec3::UnitY());
        for (const SegmentBone& roll : segment.bones)
            rollAxes[roll.bone] = rollAxes[segment.joint];
    }
    const Quat stage(Mat3(neutral.stage.linear()));
    Details details{TurnKeys(plan.bones), TurnKeys(plan.bones)};
    Player player(plan, rig.rest());
    for (std::size_t frame = 0; frame < plan.frames(); ++frame) {
        const ModelPose& plain = player.pose(static_cast<double>(frame), stanceAt(Vec3::Zero()));
        const Posed wanted = poser.pose({.clip = ClipTime{clip, neutral.times[frame]}, .testPose = false});
        for (const PlanStep& step : plan.steps) {
            const auto bone = static_cast<BoneIndex>(step.bone);
            if (const auto& axis = rollAxes[bone]) {
                const Quat apart = rig.turnOf(plain, bone).conjugate() * stage * rig.turnOf(wanted.bones, bone);
                noteTurn(details.rolls[bone], frame, rotationAbout(*axis, twistAbout(apart, *axis).radians));
            } else if (step.key == noColumn && toSize(step.frame) < plan.bones && !rig.carries(bone, body.pelvis)) {
                const auto carrier = static_cast<BoneIndex>(step.frame);
                noteTurn(details.loose[bone], frame,
                         rig.turnOf(rollAxes[carrier] ? plain : wanted.solved, carrier).conjugate() *
                             (rollAxes[carrier] ? stage : Quat::Identity()) * rig.turnOf(wanted.solved, bone));
            }
        }
    }
    return details;
}

/// Gives every take a column for each bone that turns in any of them.
void addDetails(std::span<Take> takes, std::span<const Details> details)
{
    const auto turns = [&](TurnKeys Details::*keys, Slot bone) {
        return std::ranges::any_of(
            details, [&](const Details& each) { return !(each.*keys)[static_cast<BoneIndex>(bone)].empty(); });
    };
    for (std::size_t take = 0; take < takes.size(); ++take) {
        Plan& plan = takes[take].plan;
        std::vector<const std::vector<Quat>*> added;
        const auto addColumn = [&](const TurnKeys& keys, Slot bone) {
            added.push_back(&keys[static_cast<BoneIndex>(bone)]);
            return static_cast<Column>(plan.rowSize + 4 * (added.size() - 1));
        };
        for (PlanStep& step : plan.steps) {
            if (turns(&Details::loose, step.bone))
                step.key = addColumn(details[take].loose, step.bone);
            if (turns(&Details::rolls, step.bone))
                plan.rolls.push_back({step.bone, addColumn(details[take].rolls, step.bone)});
        }
        const std::size_t frames = plan.frames();
        std::size_t column = plan.rowSize;
        resizeRows(plan, column + 4 * added.size(), frames);
        for (const std::vector<Quat>* keys : added) {
            for (std::size_t frame = 0; frame < frames; ++frame)
                writeTurn(plan, frame, static_cast<Column>(column), keys->empty() ? Quat::Identity() : (*keys)[frame]);
            column += 4;
        }
    }
}

std::vector<LegContacts> correctedContacts(const Character& character, ClipIndex clip)
{
    std::vector<LegContacts> contacts;
    if (hasCorrectedFootfalls(character, clip)) {
        for (const Footfalls& leg : footfallsOf(character, clip)) {
            contacts.push_back({leg.leg});
            for (const TimeRange& range : leg.planted)
                contacts.back().spans.push_back({range.from, range.to});
        }
    }
    return contacts;
}

Status bindTake(const Anatomy& body, Take& take, Details& details, const Progress& progress)
{
    Character character = body.rig.character();
    Clip& clip = character.clips[take.clip.clip];
    const Seam seam = clip.duration > longestTakeSeconds ? Seam::Open : seamOf(character, clip);
    if (seam != Seam::Open)
        clip = onWholeFrames(character, clip, seam);
    take.seconds = std::min(clip.duration, longestTakeSeconds);
    take.closed = seam != Seam::Open || take.seconds == 0;

    auto neutral = describeMotion(body, clip, evenTimes(take.seconds, std::clamp(frameRateOf(clip), 30.0, 60.0)),
                                  progress.step(0, 0.3));
    if (!neutral)
        return failure(neutral.error());
    correctContacts(*neutral, correctedContacts(body.rig.character(), take.clip.clip));
    return bindMotion(*neutral, body, pairLimbs(character, character), FootLocking::On, progress.step(0.3, 0.6))
        .map([&](Binding&& binding) {
            take.plan = std::move(binding.plan);
            Poser poser(std::move(character));
            details = detailsOf(body, poser, take.clip.clip, *neutral, take.plan);
        });
}

} // namespace

Result<std::vector<Take>> bindTakes(const Anatomy& body, std::span<const CrowdClip> clips, const Progress& progress)
{
    std::vector<Take> takes(clips.size());
    std::vector<Details> details(clips.size());
    forEachInParallel(clips.size(), progress, [&](std::size_t index, const Progress& own) {
        takes[index].clip = clips[index];
        std::ignore = bindTake(body, takes[index], details[index], own);
    });
    if (progress.cancelled())
        return cancellation();
    addDetails(takes, details);
    return takes;
}

} // namespace rigwright::crowd
