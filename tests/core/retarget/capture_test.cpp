#include "core/math/swing_twist.hpp"
#include "tests/core/retarget/performers.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/mapped_figure.hpp"
#include "tests/support/rig_sketch.hpp"

using namespace rigwright;
using namespace rigwright::test;

namespace {

/// Just enough to be another skeleton.
const Character& taller()
{
    static const Character character = resized(walker(), {"LeftUpperLeg", "RightUpperLeg"}, 1.001);
    return character;
}

Vec3 placeOf(const Character& character, const Clip& clip, std::string_view bone, double seconds)
{
    return poseAt(character, clip, seconds)[boneNamed(character, bone)].translation();
}

Quat turnOf(const Character& character, const Clip& clip, std::string_view bone, double seconds)
{
    return PoseRig(character).turnOf(poseAt(character, clip, seconds), boneNamed(character, bone));
}

/// Of `frames` poses, each made from its share of the way through.
Clip acted(const Character& character, std::size_t frames, double seconds,
           const std::function<void(Posing&, double)>& act)
{
    std::vector<Pose> poses;
    const Posing rest(character);
    for (std::size_t frame = 0; frame < frames; ++frame) {
        Posing posing = rest;
        act(posing, static_cast<double>(frame) / static_cast<double>(frames - 1));
        poses.push_back(posing.local());
    }
    return clipThrough(character, poses, seconds);
}

Character skeletonOf(Character character)
{
    character.meshes.clear();
    return character;
}

Clip playedOn(const Character& source, const Clip& clip, const Character& target, const RetargetOptions& options = {})
{
    return valueOf(retargetClip(source, clip, target, options)).clip;
}

/// With these bones added, unskinned and unmapped.
Character withBones(const Character& character, std::string_view parent, const std::vector<SketchedJoint>& joints)
{
    return RigSketch(character).chain(parent, joints, bare).character();
}

} // namespace

TEST_CASE("A foot that pivots on its ball keeps its ball in place", "[retarget][contacts]")
{
    const Clip clip = acted(walker(), 31, 1, [](Posing& posing, double share) {
        const Vec3 ball = posing.placeOf("LeftToes");
        posing.turn("Hips", Vec3::UnitY(), 50 * smoothStep(0, 1, share));
        posing.move(ball - posing.placeOf("LeftToes"));
    });
    const Clip played = playedOn(walker(), clip, taller());
    CHECK((placeOf(taller(), played, "LeftToes", 1) - placeOf(taller(), played, "LeftToes", 0)).norm() < 0.01);
}

TEST_CASE("A foot on a low step stays up there", "[retarget][contacts]")
{
    Posing posing(walker());
    const Clip played =
        playedOn(walker(), posing.reach("LeftLeg", posing.placeOf("LeftFoot") + Vec3(0, 0.07, 0.1)).held(), taller());
    CHECK((placeOf(taller(), played, "LeftFoot", 0.5) - placeOf(taller(), played, "RightFoot", 0.5)).y() ==
          Approx(0.07).margin(0.01));
}

TEST_CASE("A calibration frame does not throw a capture that is played in place", "[retarget][travel]")
{
    const Character source = skeletonOf(walker());
    const Clip clip =
        acted(source, 61, 2, [](Posing& posing, double share) { posing.move(Vec3(0, 0, share > 0 ? 3 + share : 0)); });
    const Clip played = playedOn(source, clip, taller(), {.travel = Travel::InPlace, .lockFeet = false});
    for (const double seconds : {0.0, 0.1, 0.4, 2.0})
        CHECK(std::abs(placeOf(taller(), played, "Hips", seconds).z()) < 0.03);
}

TEST_CASE("A capture that rests far from where it performs keeps its place", "[retarget][travel]")
{
    Character source = skeletonOf(walker());
    const Clip clip = Posing(source).held();
    setRestPose(source.skeleton, Posing(source).move({2, 0, 1}).local());
    CHECK(rejectFrom(placeOf(taller(), playedOn(source, clip, taller()), "Hips", 0), Vec3::UnitY()).norm() < 0.05);
}

TEST_CASE("A capture that stands along Z is stood up, and one that lies down is not", "[retarget]")
{
    const Character source = skeletonOf(walker());
    const double lift = GENERATE(0.0, 0.12);
    Posing posing(source);
    const double hips = posing.placeOf("Hips").y();
    posing.turn("Hips", Vec3::UnitX(), -90).move({0, lift - hips, -hips});

    const Clip played = playedOn(source, posing.held(), taller());

    CHECK((placeOf(taller(), played, "Head", 0.5).y() > 1.4) == (lift == 0));
}

TEST_CASE("Fingers take the source's shape, whatever they were modelled in", "[retarget]")
{
    Character curled = taller();
    const Chain index = *nodeNamed(curled, "LeftIndex").extension;
    Posing curling(curled);
    for (const BoneIndex bone : bonesOf(curled.skeleton, index))
        curling.turn(curled.skeleton[bone].name, Vec3::UnitZ(), -20);
    setRestPose(curled.skeleton, curling.local());

    const ModelPose pose = poseAt(curled, playedOn(walker(), Posing(walker()).held(), curled), 0.5);

    const Affine wanted = restInCharacter(walker())[index.last];
    CHECK((pose[index.last].translation() - wanted.translation()).norm() < 1e-3);
    const Vec3& along = curled.skeleton[index.last].parentFromBone.translation;
    CHECK(toDegrees(angleBetween(pose[index.last].linear() * along, wanted.linear() * along)) < 3);
}

TEST_CASE("A hand with no thumb does not take its index finger for one", "[retarget]")
{
    Character thumbless = taller();
    std::erase_if(thumbless.mapping.nodes, [](const MappingNode& node) { return node.name.ends_with("Thumb"); });
    const std::string knuckle = walker().skeleton[nodeNamed(walker(), "LeftIndex").extension->first].name;
    const Clip played = playedOn(walker(), Posing(walker()).turn(knuckle, Vec3::UnitZ(), -60).held(), thumbless);
    CHECK(toDegrees(turnOf(thumbless, played, knuckle, 0.5).angularDistance(Quat::Identity())) == Approx(60).margin(1));
}

TEST_CASE("Eyes and props follow those of other names", "[retarget]")
{
    const Vec3 eye(0.03, 1.68, 0.08);
    const Vec3 palm = Posing(walker()).placeOf("RightHand");
    const Character source =
        withBones(withBones(walker(), "Head", {{"LeftEye", eye}}), "RightHand", {{"Weapon_R", palm}});
    const Character target = withBones(withBones(taller(), "Head", {{"eye.L", eye}}), "RightHand", {{"prop", palm}});
    const Clip clip = Posing(source).turn("LeftEye", Vec3::UnitY(), 25).turn("Weapon_R", Vec3::UnitX(), 70).held();

    const Clip played = playedOn(source, clip, target);

    CHECK(turnOf(target, played, "eye.L", 0.5).angularDistance(rotationAbout(Vec3::UnitY(), toRadians(25))) < 0.02);
    CHECK(turnOf(target, played, "prop", 0.5).angularDistance(rotationAbout(Vec3::UnitX(), toRadians(70))) < 0.02);
}

TEST_CASE("A root turns and climbs with the body, and IK markers stay on their limbs", "[retarget][travel]")
{
    const Character target = withBones(withBones(taller(), "", {{"Floor", Vec3::Zero()}}), "Floor",
                                       {{"ik_hand_l", Posing(taller()).placeOf("LeftHand")}});
    const Clip clip = acted(walker(), 181, 6, [](Posing& posing, double share) {
        const double done = smoothStep(0.3, 0.5, share);
        posing.turn("Hips", Vec3::UnitY(), 90 * done).move(Vec3(1, 0.5, 1) * done);
    });

    const Clip played = playedOn(walker(), clip, target);

    CHECK(toDegrees(twistAbout(turnOf(target, played, "Floor", 6), Vec3::UnitY()).radians) == Approx(90).margin(3));
    CHECK((placeOf(target, played, "Floor", 6) - Vec3(1, 0.5, 1)).norm() < 0.05);
    CHECK((placeOf(target, played, "ik_hand_l", 2.5) - placeOf(target, played, "LeftHand", 2.5)).norm() < 1e-3);
}

TEST_CASE("A long leg bends at the joint where the source's does", "[retarget]")
{
    const std::vector<BoneIndex> joints = PoseRig(dog()).chainOf(nodeNamed(dog(), "LeftHindLeg").id)->joints;
    REQUIRE(joints.size() > 3);
    const Character target = resized(dog(), {"Head"}, 1.2);
    const Clip clip = Posing(dog()).turn(dog().skeleton[joints[2]].name, Vec3::UnitX(), -50).held();

    const Clip played = playedOn(dog(), clip, target, {.lockFeet = false, .bodyContacts = false});

    const ModelPose wanted = poseAt(dog(), clip, 0.5);
    for (const BoneIndex joint : joints) {
        CAPTURE(target.skeleton[joint].name);
        CHECK((poseAt(target, played, 0.5)[joint].translation() - wanted[joint].translation()).norm() < 0.005);
    }
}

TEST_CASE("A capture too long to work on at once has no seam", "[retarget]")
{
    constexpr std::size_t frames = 21'000;
    const Character source = skeletonOf(mappedFigure());
    const Character target = resized(source, {"Head"}, 1.2);
    const auto swayAt = [](double share) { return 0.05 * std::sin(900 * share); };
    const Clip clip = acted(source, frames, 210, [&](Posing& posing, double share) {
        posing.move({swayAt(share), 0, 0});
    });

    const Retargeted result = valueOf(retargetClip(source, clip, target, {.lockFeet = false}));

    CHECK(result.readings.size() == frames);
    for (int step = 0; step < 60; ++step) {
        const double seconds = 100 + 0.1 * step;
        CHECK(placeOf(target, result.clip, "Hips", seconds).x() ==
              Approx(placeOf(source, clip, "Hips", seconds).x()).margin(1e-3));
    }
}
