#include "core/motion/loops.hpp"

#include "core/character/hierarchy.hpp"
#include "core/ik/pose_rig.hpp"
#include "core/math/swing_twist.hpp"
#include "core/motion/frames.hpp"
#include "core/motion/joint_places.hpp"

namespace rigwright {
namespace {

/// That of a loop which goes round a corner. Less is the swing of the hips.
double turnOfLoop(const Project& project, const Clip& clip)
{
    const std::vector<double> headings = headingsIn(project, clip, std::array{0.0, clip.duration});
    return std::abs(headings[1] - headings[0]) > toRadians(20) ? headings[1] - headings[0] : 0;
}

} // namespace

Seam seamOf(const Project& project, const Clip& clip)
{
    const double frame = 1 / frameRateOf(clip);
    if (clip.timing.loops == false || clip.duration < 1.5 * frame)
        return Seam::Open;
    const std::array times{0.0, frame, clip.duration - frame, clip.duration};
    const Eigen::MatrixXd places = jointPlaces(project, clip, bodyBones(project), 0, times);
    const auto furthest = [](const Eigen::VectorXd& moves) { return moves.lpNorm<Eigen::Infinity>(); };
    const Eigen::VectorXd gap = places.col(0) - places.col(3);
    const Eigen::VectorXd step = (places.col(1) - places.col(0) + places.col(3) - places.col(2)) / 2;
    const double unseen = 0.004 * sizeOf(restInCharacter(project));
    if (furthest(gap - step) < 0.7 * furthest(gap) && furthest(gap - step) < unseen + 0.7 * furthest(step))
        return Seam::FrameShort;
    return clip.timing.loops.value_or(furthest(gap) < unseen + 0.15 * furthest(step)) ? Seam::Closed : Seam::Open;
}

std::vector<double> headingsIn(const Project& project, const Clip& clip, std::span<const double> times)
{
    const BoneIndex pelvis = travellingBone(project);
    const Vec3 leftInBone = safeInverse(restInCharacter(project)[pelvis]).linear() * Vec3::UnitX();
    std::vector<double> headings;
    for (const double seconds : times) {
        const Pose pose = sampleClip(project.skeleton, clip, seconds);
        // The line between the hips stays level when the body bows or lies down.
        const Vec3 left =
            toModel(project.skeleton, pose, characterFromSource(project.space))[pelvis].linear() * leftInBone;
        headings.push_back(unwind(std::atan2(-left.z(), left.x()), headings.empty() ? 0 : headings.back()));
    }
    return headings;
}

Pose startAgain(const Project& project, const Pose& first, const Pose& last, double further, double radians)
{
    const Skeleton& skeleton = project.skeleton;
    const Affine space = characterFromSource(project.space);
    ModelPose model = toModel(skeleton, first, space);
    const ModelPose end = toModel(skeleton, last, space);
    const Vec3 start = footingOf(project, first);
    const Vec3 travel = footingOf(project, last) - start;
    const Affine motion = rigidMotion(start, rotationAbout(Vec3::UnitY(), radians), start + further * travel);
    const Hierarchy hierarchy(skeleton);
    const BoneIndex pelvis = travellingBone(project);
    for (const BoneIndex bone : skeleton.indices()) {
        // Outside the body, some bones come along, such as detached feet, and some stay, such as most roots.
        const Vec3 moved = end[bone].translation() - model[bone].translation();
        if (hierarchy.descendsFrom(bone, pelvis) || (moved - travel).norm() < moved.norm())
            model[bone] = motion * model[bone];
    }
    return toLocal(skeleton, model, space);
}

void closeGap(ClipFrame& frame, const ClipFrame& last, const ClipFrame& goal, double share)
{
    for (const BoneIndex bone : frame.pose.indices()) {
        Transform& local = frame.pose[bone];
        const Transform& from = last.pose[bone];
        const Transform& to = goal.pose[bone];
        local.translation += (to.translation - from.translation) * share;
        local.rotation = Quat::Identity().slerp(share, to.rotation * from.rotation.conjugate()) * local.rotation;
        local.scale += (to.scale - from.scale) * share;
    }
    for (auto& [channel, value] : frame.channels)
        value += (goal.channels.at(channel) - last.channels.at(channel)) * static_cast<float>(share);
}

Clip onWholeFrames(const Project& project, const Clip& clip, Seam seam)
{
    constexpr double easeSeconds = 0.25;
    const Skeleton& skeleton = project.skeleton;
    // A BVH's frame time is written with few digits.
    const double own = frameRateOf(clip);
    const double rate = std::abs(std::round(own) / own - 1) < 5e-4 ? std::round(own) : own;
    const double steps = std::max(std::round(clip.duration * rate), 1.0);
    const double length = (steps + (seam == Seam::FrameShort ? 1 : 0)) / rate;
    const double played = steps / rate;

    const ClipFrame last = frameOf(skeleton, clip, clip.duration);
    ClipFrame goal = frameOf(skeleton, clip, 0);
    goal.pose = startAgain(project, goal.pose, last.pose, length / played, turnOfLoop(project, clip));
    const auto frameAt = [&](double seconds) {
        if (seam != Seam::Open && seconds >= length)
            return goal;
        ClipFrame frame = frameOf(skeleton, clip, seconds / played * clip.duration);
        if (seam == Seam::Closed)
            closeGap(frame, last, goal, smoothStep(length - std::min(easeSeconds, length), length, seconds));
        return frame;
    };
    Clip whole = clipFromFrames(skeleton, evenTimes(length, rate), frameAt, {}).value();
    whole.name = clip.name;
    whole.needsRoll = clip.needsRoll;
    whole.timing = {.frameRate = rate, .loops = seam != Seam::Open};
    return whole;
}

} // namespace rigwright
