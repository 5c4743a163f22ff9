#include "core/motion/blending.hpp"
#include "core/motion/clip_figures.hpp"
#include "core/motion/clip_summary.hpp"
#include "core/motion/frames.hpp"
#include "core/motion/loops.hpp"
#include "core/motion/recipes.hpp"
#include "core/rig/renumber.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/mapped_figure.hpp"

using namespace rigwright;
using namespace rigwright::test;

namespace {

/// The figure's root goes forward at `speed`, while its left arm turns about its own X by `degreesAt`.
Clip armClip(const Character& figure, double duration, double speed, const std::function<double(double)>& degreesAt,
             const std::map<FloatChannel, float>& channels = {})
{
    const auto frameAt = [&](double seconds) {
        ClipFrame frame{restPose(figure.skeleton), channels};
        frame.pose[boneNamed(figure, "Root")].translation.z() += speed * seconds;
        frame.pose[boneNamed(figure, "Arm_L")].rotation *= rotationAbout(Vec3::UnitX(), toRadians(degreesAt(seconds)));
        return frame;
    };
    return valueOf(clipFromFrames(figure.skeleton, evenTimes(duration, 60), frameAt, {}));
}

double armDegrees(const Character& figure, const Clip& clip, double seconds)
{
    const BoneIndex arm = boneNamed(figure, "Arm_L");
    const Eigen::AngleAxisd turn(figure.skeleton[arm].parentFromBone.rotation.conjugate() *
                                 sampleClip(figure.skeleton, clip, seconds)[arm].rotation);
    return toDegrees(turn.angle()) * turn.axis().x();
}

double forward(const Character& figure, const Clip& clip, double seconds)
{
    return (footingOf(figure, sampleClip(figure.skeleton, clip, seconds)) -
            footingOf(figure, restPose(figure.skeleton)))
        .z();
}

ModelPose placed(const Character& figure, const Clip& clip, double seconds)
{
    return toModel(figure.skeleton, sampleClip(figure.skeleton, clip, seconds), characterFromSource(figure.space));
}

Approx about(double value)
{
    return Approx(value).margin(1e-3);
}

} // namespace

TEST_CASE("A trimmed and resampled clip plays the part that was kept", "[motion]")
{
    const Character figure = mappedFigure(3);
    const Clip clip = armClip(figure, 2, 1, [](double seconds) { return 30 * seconds; });

    const Clip edited = valueOf(editClip(figure, clip, {.trim = TimeRange{0.5, 1.5}, .framesPerSecond = 12}));

    CHECK(edited.duration == about(1));
    CHECK(frameRateOf(edited) == about(12));
    CHECK(armDegrees(figure, edited, 0) == about(15));
    CHECK(armDegrees(figure, edited, 1) == about(45));
    CHECK(valueOf(editClip(figure, clip, {.trim = TimeRange{5, 6}})).duration == 0);
}

TEST_CASE("A clip made to loop ends as it starts, and keeps its travel and its beginning", "[motion]")
{
    const Character figure = mappedFigure(4);
    const Clip clip = armClip(figure, 2, 1.5, [](double seconds) { return 10 + 20 * seconds; });

    const Clip loop = valueOf(editClip(figure, clip, {.loopSeconds = 0.5}));

    CHECK(armDegrees(figure, loop, 1.5) == about(40));
    CHECK(armDegrees(figure, loop, 2) == about(10));
    CHECK(forward(figure, loop, 2) == about(3));
}

TEST_CASE("One cycle is found in a swing that repeats", "[motion]")
{
    const Character figure = mappedFigure();
    const Clip clip = armClip(figure, 3, 1, [](double s) { return 40 * std::sin(2 * std::numbers::pi * s / 0.8); });

    CHECK(findCycle(figure, clip, {0, 3}).length() == about(0.8));
    CHECK(findCycle(figure, armClip(figure, 3, 0, [](double) { return 0.0; }), {1, 2}) == TimeRange{1, 2});
    CHECK(findCycle(figure, clip, {1, 1}) == TimeRange{1, 1});
}

TEST_CASE("Bones, blend shapes and attributes blend by weight", "[motion]")
{
    Character figure = mappedFigure(1);
    figure.attributes = {{"Hips.mood", 2}};
    const FloatChannel mood{std::nullopt, "Hips.mood"};
    const FloatChannel smile{"Face", "Smile"};
    const std::array clips{
        WeightedClip{armClip(figure, 1, 1, [](double) { return 0.0; }, {{smile, 1.0F}}), 0.2},
        WeightedClip{armClip(figure, 2, 0, [](double) { return 8.0; }, {{smile, 0.2F}, {mood, 6.0F}}), 0.6}};

    const Clip inStep = valueOf(blendClips(figure, clips, BlendTiming::InStep));
    CHECK(inStep.duration == about(1.75));
    CHECK(armDegrees(figure, inStep, 1) == Approx(6).margin(0.01));
    CHECK(forward(figure, inStep, 1.75) == about(0.25));
    CHECK(frameOf(figure.skeleton, inStep, 1).channels.at(smile) == about(0.4));
    CHECK(frameOf(figure.skeleton, inStep, 1).channels.at(mood) == about(5)); // The first counts with the saved 2.

    const Clip ownPace = valueOf(blendClips(figure, clips, BlendTiming::OwnPace));
    CHECK(ownPace.duration == about(2));
    CHECK(forward(figure, ownPace, 1.5) == about(0.375)); // The short clip's second lap goes on from its first.
    CHECK(errorOf(blendClips(figure, {}, BlendTiming::InStep)) == "no behaviour is enabled with any weight");
}

TEST_CASE("A cross-fade goes on from where the first clip has got to", "[motion]")
{
    const Character figure = mappedFigure(2);
    const Clip walk = armClip(figure, 2, 1, [](double) { return 0.0; });
    const Clip run = armClip(figure, 1, 3, [](double) { return 20.0; });

    const Clip fade = valueOf(crossFade(figure, walk, run, 0.4));

    CHECK(fade.duration == about(2.6));
    CHECK(armDegrees(figure, fade, 1.6) == about(0));
    CHECK(armDegrees(figure, fade, 1.8) == about(10));
    CHECK(armDegrees(figure, fade, 2) == about(20));
    CHECK(forward(figure, fade, 2.6) == about(1.6 + 0.4 * (1 + 3) / 2 + 0.6 * 3));
}

TEST_CASE("A walk that fades into standing slows to a stop, and never slides back", "[motion]")
{
    const Character figure = mappedFigure(2);
    const auto still = [](double) { return 0.0; };

    const Clip fade = valueOf(crossFade(figure, armClip(figure, 2, 1.2, still), armClip(figure, 2, 0, still), 1));

    for (int step = 0; step < 30; ++step)
        CHECK(forward(figure, fade, 0.1 * (step + 1)) > forward(figure, fade, 0.1 * step) - 1e-5);
    CHECK(forward(figure, fade, 3) == about(1.2 + 0.6));
}

TEST_CASE("A cross-fade goes on the way that the first clip faces", "[motion]")
{
    const Character figure = mappedFigure(3);
    const Quat turn = rotationAbout(Vec3::UnitY(), toRadians(GENERATE(90, -179)));
    const Clip walk = armClip(figure, 1, 1, [](double) { return 0.0; });
    const auto turnedAt = [&](double seconds) {
        ModelPose pose = placed(figure, walk, seconds);
        for (Affine& bone : pose)
            bone = toAffine({Vec3(5, 0, 2), turn}) * bone;
        return pose;
    };
    const auto frameAt = [&](double seconds) {
        return ClipFrame{toLocal(figure.skeleton, turnedAt(seconds), characterFromSource(figure.space))};
    };
    const Clip turned = valueOf(clipFromFrames(figure.skeleton, evenTimes(1, 60), frameAt, {}));

    const Clip fade = valueOf(crossFade(figure, turned, walk, 0.4));

    const BoneIndex hand = boneNamed(figure, "Hand_L");
    for (const double seconds : {0.5, 0.8, 1.6}) {
        const Vec3 wanted = turnedAt(0)[hand].translation() + turn * Vec3(0, 0, seconds);
        CHECK((placed(figure, fade, seconds)[hand].translation() - wanted).norm() < 1e-3);
    }
}

TEST_CASE("Clips that are blended in step swing their feet together, however many cycles they hold", "[motion]")
{
    const double firstCycles = GENERATE(1.0, 2.0);
    const double secondCycles = GENERATE(1.0, 3.0);
    CAPTURE(firstCycles, secondCycles);
    const Character figure = mappedFigure(1);
    const BoneIndex thigh = boneNamed(figure, "Thigh_L");
    const Vec3 across = (restInCharacter(figure)[thigh].linear().inverse() * Vec3::UnitX()).normalized();
    const auto gait = [&](double duration, double degrees, double phase, double cycles = 1) {
        const auto frameAt = [&](double seconds) {
            ClipFrame frame{restPose(figure.skeleton)};
            const double swing = degrees * std::sin(2 * std::numbers::pi * (seconds / duration + phase));
            frame.pose[boneNamed(figure, "Root")].translation.z() += seconds;
            frame.pose[thigh].rotation *= rotationAbout(across, toRadians(swing));
            return frame;
        };
        return valueOf(clipFromFrames(figure.skeleton, evenTimes(duration * cycles, 60), frameAt, {}));
    };
    const Clip wanted = gait(0.8, 25, 0, 6);
    // The first is an idle, which has no step to match.
    const std::array clips{WeightedClip{gait(2, 0, 0), 0}, WeightedClip{gait(1, 20, 0, firstCycles)},
                           WeightedClip{gait(0.6, 30, 0.4, secondCycles)}};

    const Clip blend = valueOf(blendClips(figure, clips, BlendTiming::InStep));

    const BoneIndex foot = boneNamed(figure, "Foot_L");
    CHECK(blend.duration == about(0.8 * firstCycles * secondCycles));
    for (const double seconds : evenTimes(blend.duration, 5))
        CHECK((placed(figure, blend, seconds)[foot].translation() - placed(figure, wanted, seconds)[foot].translation())
                  .norm() < 1e-3);

    // A capture ends in mid step. Out of step, the foot would swing less far.
    const std::array captures{clips[1], WeightedClip{gait(0.6, 30, 0.4, 5.3)}};
    const Clip mixed = valueOf(blendClips(figure, captures, BlendTiming::InStep));
    CHECK(mixed.duration == Approx(0.8 * 4.7).margin(0.02));
    for (const double seconds : evenTimes(mixed.duration, 5))
        CHECK(
            (placed(figure, mixed, seconds)[thigh].linear() - placed(figure, wanted, seconds)[thigh].linear()).norm() <
            0.03);
}

TEST_CASE("A loop is told from a capture, and is closed on a whole frame", "[motion]")
{
    const Character figure = mappedFigure(1);
    const auto swing = [&](double seconds) {
        Clip clip =
            armClip(figure, seconds, 1.5, [](double time) { return 60 * std::sin(2 * std::numbers::pi * time); });
        clip.timing.frameRate = 60;
        return clip;
    };
    CHECK(seamOf(figure, swing(1)) == Seam::Closed);
    CHECK(seamOf(figure, swing(59.0 / 60)) == Seam::FrameShort);
    CHECK(seamOf(figure, swing(0.8)) == Seam::Open);
    CHECK(summariseClip(figure, swing(0.8), nullptr).speed == about(forward(figure, swing(0.8), 0.8) / 0.8));

    const Clip completed = onWholeFrames(figure, swing(59.0 / 60), Seam::FrameShort);
    CHECK(completed.duration == about(1));
    CHECK(forward(figure, completed, 1) == about(forward(figure, swing(1), 1)));
    CHECK(armDegrees(figure, completed, 1) == about(0));
    const Clip closed = onWholeFrames(figure, swing(0.955), Seam::Closed);
    CHECK(closed.duration == about(0.95));
    CHECK(armDegrees(figure, closed, 0.95) == about(0));
}

TEST_CASE("A clip's figures give each joint's range and speed", "[motion]")
{
    const Character figure = mappedFigure(5);
    // From 0 up to 30 degrees and down to -30, at 60 degrees a second.
    const Clip clip = armClip(figure, 1.5, 2, [](double s) { return s < 0.5 ? 60 * s : 60 - 60 * s; });

    const ClipFigures figures = valueOf(figuresOf(figure, clip));

    const auto of = [&](const char* name) {
        return *std::ranges::find(figures.joints, boneNamed(figure, name), &JointFigures::bone);
    };
    CHECK(toDegrees(of("Arm_L").range) == about(60));
    CHECK(toDegrees(of("Arm_L").turnSpeed) == Approx(60).margin(0.01));
    CHECK(of("Head").speed == about(2));
    CHECK(figures.movingShare == Approx(2.0 / static_cast<double>(figure.skeleton.size())));
    CHECK(figures.travel == about(3));
}

TEST_CASE("A recording plays its keys, and a smooth one never overshoots them", "[motion]")
{
    Character figure = mappedFigure(GENERATE(1U, 2U, 3U));
    Transform& chest = figure.skeleton[boneNamed(figure, "Chest")].parentFromBone;
    chest.scale = Vec3(-2, 2, 2);
    figure.skeleton[boneNamed(figure, "Chest")].source = {chest, chest, chest};
    const Clip posed = armClip(figure, 2, 1, [](double seconds) { return seconds < 0.3 ? 0.0 : 50.0; });
    Recording recording{.seconds = 1};
    for (const double seconds : {2.0, 0.0, 0.51})
        setKey(recording, keyOf(figure, seconds, placed(figure, posed, seconds)));

    const Clip clip = valueOf(clipOf(figure, recording));

    CHECK(clip.duration == 2);
    CHECK(armDegrees(figure, clip, 0.51) == about(50));
    CHECK(armDegrees(figure, clip, 1.2) == about(50));
    CHECK(armDegrees(figure, clip, 0.1) < 0.6 * 50 * 0.1 / 0.51); // It eases out of its first key.
    CHECK(forward(figure, clip, 2) == about(2));
}

TEST_CASE("A recording moves the same after bones are turned, removed and given other parents", "[motion]")
{
    Character figure = mappedFigure(1);
    const Clip posed = armClip(figure, 1, 1, [](double seconds) { return 70 * seconds; });
    const std::string name =
        valueOf(addTake(figure, {.seconds = 1, .keys = {keyOf(figure, 0, placed(figure, posed, 1))}}));

    // The same body with other axes, with no Arm_L, and with its left hand hung from the root.
    const Character other = mappedFigure(2);
    const ModelPose rest = toModel(other.skeleton, restPose(other.skeleton));
    Skeleton skeleton;
    for (const BoneIndex bone : other.skeleton.indices()) {
        const Bone& old = other.skeleton[bone];
        std::string parent = old.parent ? other.skeleton[*old.parent].name : "";
        parent = parent == "Arm_L" ? "Clavicle_L" : parent;
        parent = old.name == "Hand_L" ? "Root" : parent;
        const Affine above = parent.empty() ? Affine::Identity() : rest[boneNamed(other, parent)];
        if (old.name != "Arm_L")
            skeleton.add(makeBone(old.name, findBone(skeleton, parent), decompose(above.inverse() * rest[bone])));
    }
    Character edited = figure;
    replaceSkeleton(edited, skeleton, matchByName(figure.skeleton, skeleton));

    const ModelPose after = placed(edited, valueOf(clipOf(edited, *findRecipe(edited, name)->recording)), 0);
    for (const char* bone : {"Forearm_L", "Hand_L", "Index_L", "Head"})
        CHECK((after[boneNamed(edited, bone)].translation() -
               placed(figure, posed, 1)[boneNamed(figure, bone)].translation())
                  .norm() < 1e-5);
}

TEST_CASE("A live take starts at the first movement, holds through a pause, and ends at the last", "[motion]")
{
    const Character figure = mappedFigure();
    const Clip posed = armClip(figure, 1, 0, [](double seconds) { return 60 * seconds; });
    LiveTake take;
    double clock = 100;
    for (const double seconds : {0.0, 0.0, 0.0, 0.5, 0.5, 0.5, 0.5, 1.0, 1.0, 1.0})
        CHECK(take.add(keyOf(figure, clock += 0.25, placed(figure, posed, seconds))));

    const Clip clip = valueOf(clipOf(figure, take.recording()));

    CHECK(take.recording().keys.size() == 4);
    CHECK(clip.duration == about(1.25));
    CHECK(armDegrees(figure, clip, 0.6) == about(30));
    CHECK_FALSE(take.add(keyOf(figure, clock + Recording::longestSeconds, placed(figure, posed, 0))));
}

TEST_CASE("A live take glides between poses that come slower than it samples", "[motion]")
{
    const Character figure = mappedFigure();
    const Clip posed = armClip(figure, 1, 0, [](double seconds) { return 60 * seconds; });
    LiveTake take;
    double clock = 0;
    for (const double seconds : {0.0, 0.2, 0.2, 0.2, 0.8})
        take.add(keyOf(figure, clock += 0.05, placed(figure, posed, seconds)));

    CHECK(armDegrees(figure, valueOf(clipOf(figure, take.recording())), 0.1) == Approx(24).margin(0.2));
}

TEST_CASE("Ranges of time join and split", "[motion]")
{
    const std::vector<TimeRange> ranges{{0, 1}, {2, 3}, {5, 6}};
    CHECK(withRange(ranges, {0.5, 2}) == std::vector<TimeRange>{{0, 3}, {5, 6}});
    CHECK(withRange(ranges, {4, 4.5}) == std::vector<TimeRange>{{0, 1}, {2, 3}, {4, 4.5}, {5, 6}});
    CHECK(withoutRange(ranges, {2.2, 2.4}) == std::vector<TimeRange>{{0, 1}, {2, 2.2}, {2.4, 3}, {5, 6}});
}
