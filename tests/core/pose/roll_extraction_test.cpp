#include "core/ik/bone_edits.hpp"
#include "core/ik/roll_edits.hpp"
#include "tests/core/pose/posing_rig.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/random.hpp"

using namespace rigwright;
using namespace rigwright::test;

namespace {

constexpr std::array evenDisguises{Disguise::None, Disguise::Turned, Disguise::Mirrored};

/// A straight arm along X, with its elbow at 0.3 and its wrist at 0.6. Bones named "Roll..." are its roll bones.
struct Arm : PosingRig {
    explicit Arm(const std::vector<JointAt>& joints, Disguise disguise = Disguise::None)
        : PosingRig(joints, disguise), limb(map(NodeType::Limb, LimbKind::Arm, "Shoulder", "Wrist"))
    {
        for (const JointAt& joint : joints)
            if (joint.name.starts_with("Roll"))
                REQUIRE(addRollBone(character, bone(joint.name)));
    }

    void share(double extraction, double propagation, RollJoint joint = RollJoint::Lower)
    {
        REQUIRE(setRollShares(character, limb, joint, {extraction, propagation}));
    }
    void twist(std::string_view name, double degrees) { turn(name, Vec3::UnitX(), degrees); }
    /// In the world, so it includes the twist of the bones above.
    [[nodiscard]] Approx twistOf(std::string_view name, const PoseRequest& request = {}) const
    {
        return Approx(degreesAbout(Vec3::UnitX(), name, request)).margin(1e-3);
    }

    NodeId limb;
};

JointAt along(std::string name, std::string parent, double x)
{
    return {std::move(name), std::move(parent), {x, 1, 0}};
}

std::vector<JointAt> plainArm(const std::vector<JointAt>& beside = {})
{
    std::vector joints{along("Shoulder", "", 0), along("Elbow", "Shoulder", 0.3), along("Wrist", "Elbow", 0.6)};
    joints.insert(joints.end(), beside.begin(), beside.end());
    return joints;
}

std::vector<JointAt> armWithRollBone(bool inLine)
{
    return {along("Shoulder", "", 0), along("Elbow", "Shoulder", 0.3), along("Roll", "Elbow", 0.45),
            along("Wrist", inLine ? "Roll" : "Elbow", 0.6)};
}

} // namespace

TEST_CASE("60 and 50 percent of 90 degrees leave 36 on the elbow and 27 each on roll bone and wrist", "[roll]")
{
    Arm arm(armWithRollBone(GENERATE(true, false)), GENERATE(from_range(evenDisguises)));
    arm.share(0.6, 0.5);
    SECTION("when the elbow is turned")
    {
        arm.twist("Elbow", 90);
    }
    SECTION("when IK rolls the elbow to meet the hand's goal")
    {
        REQUIRE(turnGoal(arm.character, arm.handle(arm.limb), {toRadians(90), Vec3::UnitX()}));
        CHECK(arm.twistOf("Elbow", {.extractRoll = false}) == 90);
    }
    CHECK(arm.twistOf("Elbow") == 36);
    CHECK(arm.twistOf("Roll") == 36 + 27);
    CHECK(arm.twistOf("Wrist") == 36 + 27 + 27);
}

TEST_CASE("With no roll bone the next joint takes the roll unless it has IK limits", "[roll]")
{
    Arm arm(plainArm());
    arm.twist("Elbow", 90);
    CHECK(arm.twistOf("Elbow") == 90);
    arm.share(0.6, 0.5);
    CHECK(arm.twistOf("Elbow") == 36);
    CHECK(arm.twistOf("Wrist") == 90);
    REQUIRE(setIkLimits(arm.character, arm.bone("Wrist"), IkLimits()));
    CHECK(arm.twistOf("Elbow") == 90);
}

TEST_CASE("A roll bone accepts roll whatever the limits unless its share is 0", "[roll]")
{
    Arm arm(armWithRollBone(true));
    arm.twist("Elbow", 90);
    arm.share(0.6, 0);
    for (const char* name : {"Roll", "Wrist"})
        REQUIRE(setIkLimits(arm.character, arm.bone(name), IkLimits{Vec3::Zero(), Vec3::Zero()}));
    CHECK(arm.twistOf("Elbow") == 36);
    CHECK(arm.twistOf("Roll") == 90);
    REQUIRE(setRollBoneShare(arm.character, arm.bone("Roll"), 0.5));
    CHECK(arm.twistOf("Roll") == 63);
    REQUIRE(setRollBoneShare(arm.character, arm.bone("Roll"), 0));
    CHECK(arm.twistOf("Elbow") == 90);
}

TEST_CASE("By default roll bones spread the twist evenly from elbow or wrist", "[roll]")
{
    Arm arm({along("Shoulder", "", 0), along("Elbow", "Shoulder", 0.3), along("RollA", "Elbow", 0.375),
             along("RollB", "RollA", 0.45), along("RollC", "Elbow", 0.525), along("Wrist", "RollB", 0.6),
             along("Cuff", "RollC", 0.53)},
            GENERATE(from_range(evenDisguises)));
    arm.twist(GENERATE("Elbow", "RollA", "Wrist"), 80);
    CHECK(arm.twistOf("Elbow") == 0);
    CHECK(arm.twistOf("RollA") == 20);
    CHECK(arm.twistOf("RollB") == 40);
    CHECK(arm.twistOf("RollC") == 60);
    CHECK(arm.twistOf("Cuff") == 60);
    CHECK(arm.twistOf("Wrist") == 80);
}

TEST_CASE("The first bone of the upper arm is held back", "[roll]")
{
    Arm halfway(plainArm({along("Roll", "Shoulder", 0.15)}));
    halfway.twist("Shoulder", 80);
    CHECK(halfway.twistOf("Shoulder") == 0);
    CHECK(halfway.twistOf("Roll") == 40);
    CHECK(halfway.twistOf("Elbow") == 80);

    Arm atShoulder(plainArm({along("Roll", "Shoulder", 0.005)}));
    atShoulder.twist("Shoulder", 80);
    CHECK(atShoulder.twistOf("Roll") == 0);
    CHECK(atShoulder.twistOf("Shoulder") == 80);
}

TEST_CASE("Forearm twist bones that hang from the upper arm follow the forearm", "[roll]")
{
    Arm arm(plainArm({along("RollA", "Shoulder", 0.3), along("RollB", "RollA", 0.45)}));
    arm.twist("Wrist", 80);
    CHECK(arm.twistOf("RollB") == 40);
    arm.move(arm.limb, {0.3, 1, 0.2});
    CHECK(isNear(arm.at("RollB"), (arm.at("Elbow") + arm.at("Wrist")) / 2));
}

TEST_CASE("Roll that winds past half a turn does not jump", "[roll]")
{
    Arm arm(armWithRollBone(false));
    KeyedTrack track;
    for (int key = 0; key <= 4; ++key) {
        track.rotation.times.edit().push_back(key);
        track.rotation.values.push_back(rotationAbout(Vec3::UnitX(), toRadians(80.0 * key)).cast<float>());
    }
    const ClipIndex clip =
        arm.character.clips.add({"Wind", 4, std::make_shared<const Motion>(KeyedMotion{{track}}), {arm.bone("Wrist")}});
    arm.character.clips[clip].needsRoll = true;
    for (const double seconds : {3.5, 2.2, 2.3, 0.0, 4.0})
        CHECK(arm.twistOf("Roll", {.clip = ClipTime{clip, seconds}}) == 40 * seconds);

    REQUIRE(setTurnDegrees(arm.character, arm.bone("Wrist"), {300, 0, 0}));
    CHECK(arm.twistOf("Roll") == 150);
}

TEST_CASE("No extraction moves a joint or turns the hand", "[roll][property]")
{
    for (unsigned seed = 0; seed < 300; ++seed) {
        CAPTURE(seed);
        std::mt19937 random(seed);
        const auto crooked = [&](JointAt joint) {
            joint.position += randomVector(random) * 0.04;
            return joint;
        };
        Arm arm({along("Shoulder", "", 0), crooked(along("RollA", "Shoulder", 0.15)),
                 crooked(along("Elbow", seed % 3 == 0 ? "Shoulder" : "RollA", 0.3)),
                 crooked(along("RollB", "Elbow", 0.45)), crooked(along("Wrist", seed % 5 < 2 ? "Elbow" : "RollB", 0.6)),
                 along("Finger", "Wrist", 0.7)},
                static_cast<Disguise>(seed % 4));
        for (const RollJoint joint : {RollJoint::Upper, RollJoint::Lower})
            arm.share(randomBetween(random, 0.1, 1), randomBetween(random, 0, 1), joint);
        for (const char* name : {"Shoulder", "Elbow", "Wrist"})
            arm.turn(name, randomVector(random).normalized(), randomBetween(random, 20, 150));

        const ModelPose before = arm.posed({.extractRoll = false}).bones;
        const ModelPose after = arm.posed().bones;

        for (const BoneIndex bone : before.indices())
            REQUIRE(isNear(after[bone].translation(), before[bone].translation(), 1e-9));
        REQUIRE(after[arm.bone("Wrist")].isApprox(before[arm.bone("Wrist")]));
        REQUIRE(after[arm.bone("Finger")].isApprox(before[arm.bone("Finger")]));
        REQUIRE_FALSE(after[arm.bone("Elbow")].isApprox(before[arm.bone("Elbow")]));
    }
}

TEST_CASE("The mapping decides which bones may take roll", "[roll]")
{
    Arm arm({along("Shoulder", "", 0),
             along("Elbow", "Shoulder", 0.3),
             along("Mid", "Elbow", 0.45),
             along("Wrist", "Mid", 0.6),
             along("Beside", "Shoulder", 0.1),
             along("Finger", "Wrist", 0.7),
             {"Hat", "", {0, 2, 0}}});
    CHECK(eligibleRollBones(arm.character) == std::vector{arm.bone("Elbow"), arm.bone("Mid"), arm.bone("Beside")});
    REQUIRE(addRollBone(arm.character, arm.bone("Mid")));
    CHECK(eligibleRollBones(arm.character) == std::vector{arm.bone("Beside")});
    CHECK_FALSE(addRollBone(arm.character, arm.bone("Elbow")));
    CHECK_FALSE(setRollBoneShare(arm.character, arm.bone("Mid"), 1.5));
    REQUIRE(removeRollBone(arm.character, arm.bone("Mid")));
    CHECK(arm.character.mapping.rollBones.empty());
}

TEST_CASE("Roll percentages are mirrored unless told otherwise", "[roll]")
{
    Arm arm(plainArm({along("Other", "", -0.3)}));
    const NodeId twin = arm.map(NodeType::Limb, LimbKind::Arm, "Other", "Other");
    findNode(arm.character.mapping, arm.limb)->twin = twin;
    findNode(arm.character.mapping, twin)->twin = arm.limb;
    arm.share(0.6, 0.5);
    REQUIRE(setRollShares(arm.character, arm.limb, RollJoint::Lower, {0.1}, Mirroring::ThisSide));
    CHECK(findNode(arm.character.mapping, twin)->posing.lowerRoll == RollShares{0.6, 0.5});

    const Character before = arm.character;
    CHECK_FALSE(setRollShares(arm.character, arm.limb, RollJoint::Lower, {1.5}));
    CHECK(arm.character == before);
}

TEST_CASE("A goal that is wound past a half turn goes on winding the forearm", "[roll]")
{
    Arm arm(armWithRollBone(true), GENERATE(from_range(evenDisguises)));
    for (int drag = 0; drag < 2; ++drag)
        REQUIRE(turnGoal(arm.character, arm.handle(arm.limb), {toRadians(130), Vec3::UnitX()}));
    CHECK(arm.twistOf("Roll") == 130);
}

TEST_CASE("An elbow that a goal holds is turned from where it is shown", "[posing]")
{
    Arm arm(plainArm(), GENERATE(from_range(evenDisguises)));
    arm.move(arm.limb, {0.4, 1.2, 0});
    const Posed held = arm.posed();
    const Vec3 wanted = 0.5 * posedDegreesOf(arm.character, held, arm.bone("Elbow"));
    REQUIRE(wanted.norm() > 20);

    REQUIRE(setPosedDegrees(arm.character, held, {}, arm.bone("Elbow"), wanted));

    CHECK(isNear(posedDegreesOf(arm.character, arm.posed(), arm.bone("Elbow")), wanted));
    CHECK(isNear(arm.at("Elbow"), held.bones[arm.bone("Elbow")].translation()));
}
