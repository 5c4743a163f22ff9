#include "core/ik/bone_edits.hpp"
#include "core/ik/goal_edits.hpp"
#include "tests/core/pose/posing_rig.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/random.hpp"

using namespace rigwright;
using namespace rigwright::test;

namespace {

constexpr std::array disguises{Disguise::None, Disguise::Turned, Disguise::Mirrored, Disguise::Sheared};

/// Where the skeleton hangs things, whatever the body plan says.
struct Parents {
    std::string thigh = "Hips";
    std::string clavicle = "Chest";
    std::string foot = "Shin";
};

struct Body : PosingRig {
    explicit Body(Disguise disguise = Disguise::None, const Parents& parents = {})
        : PosingRig({{"Hips", "", {0, 1, 0}},
                     {"Spine", "Hips", {0, 1.1, 0}},
                     {"Spine1", "Spine", {0, 1.2, 0.01}},
                     {"Chest", "Spine1", {0, 1.35, 0}},
                     {"Neck", "Chest", {0, 1.5, 0}},
                     {"Head", "Neck", {0, 1.6, 0}},
                     {"Clavicle", parents.clavicle, {0.05, 1.45, 0}},
                     {"Arm", "Clavicle", {0.2, 1.45, 0}},
                     {"Forearm", "Arm", {0.5, 1.45, 0}},
                     {"Hand", "Forearm", {0.8, 1.45, 0}},
                     {"Finger", "Hand", {0.9, 1.45, 0}},
                     {"FingerEnd", "Finger", {0.95, 1.45, 0}},
                     {"Thigh", parents.thigh, {0.1, 0.9, 0}},
                     {"Shin", "Thigh", {0.1, 0.5, 0}},
                     {"Foot", parents.foot, {0.1, 0.1, 0}},
                     {"Toes", "Foot", {0.1, 0, 0.2}}},
                    disguise),
          pelvis(map(NodeType::Pelvis, {}, "Hips", "Hips")),
          spine(map(NodeType::Spine, {}, "Spine", "Chest", pelvis)),
          head(map(NodeType::Limb, LimbKind::Head, "Neck", "Head", spine)),
          arm(map(NodeType::Limb, LimbKind::Arm, "Arm", "Hand", spine)),
          finger(map(NodeType::Effector, LimbKind::Arm, "Finger", "FingerEnd", arm)),
          leg(map(NodeType::Limb, LimbKind::Leg, "Thigh", parents.foot == "Shin" ? "Foot" : "Shin", pelvis))
    {
        findNode(character.mapping, arm)->auxiliary = Chain{bone("Clavicle"), bone("Clavicle")};
        if (parents.foot != "Shin")
            character.mapping.detachedParts.push_back({bone("Foot"), leg});
    }

    void control(NodeId node, const GoalControls& controls)
    {
        REQUIRE(setGoalControls(character, handle(node), controls));
    }

    NodeId pelvis;
    NodeId spine;
    NodeId head;
    NodeId arm;
    NodeId finger;
    NodeId leg;
};

} // namespace

TEST_CASE("A limb meets its goal in position and rotation under any ancestors", "[ik][property]")
{
    for (unsigned seed = 0; seed < 200; ++seed) {
        CAPTURE(seed);
        std::mt19937 random(seed);
        Body body(disguises.at(seed % 4));
        const Vec3 goal = body.at("Arm") + randomVector(random).normalized() * randomBetween(random, 0.01, 0.6);
        const Quat turn = randomRotation(random);

        body.move(body.arm, goal);
        REQUIRE(turnGoal(body.character, body.handle(body.arm),
                         Eigen::AngleAxisd(turn * body.handle(body.arm).turn.conjugate())));

        REQUIRE(isNear(body.at("Hand"), goal));
        REQUIRE(body.change("Hand").isApprox(turn.toRotationMatrix(), 1e-6));
        REQUIRE(isNear(body.at("Finger"), goal + turn * Vec3(0.1, 0, 0)));
        REQUIRE(isNear(body.at("Arm") + body.change("Arm") * Vec3(0.3, 0, 0), body.at("Forearm")));
        REQUIRE(isNear(body.at("Forearm") + body.change("Forearm") * Vec3(0.3, 0, 0), goal));
    }
}

TEST_CASE("A pinned foot stays put while the pelvis moves however the leg is hung", "[ik]")
{
    const Disguise disguise = GENERATE(from_range(disguises));
    const Parents parents = GENERATE(Parents(), Parents{.thigh = ""}, Parents{.thigh = "Spine"}, Parents{.foot = ""});
    Body body(disguise, parents);

    body.move(body.pelvis, {0, 0.8, 0});
    body.move(body.spine, {0.1, 1.1, 0.1});

    CHECK(isNear(body.at("Thigh"), {0.1, 0.7, 0}));
    CHECK(isNear(body.at("Shin"), {0.1, 0.4, std::sqrt(0.07)}));
    CHECK(isNear(body.at("Toes"), body.restAt("Toes")));
    CHECK(isNear(body.at("Chest"), {0.1, 1.1, 0.1}));

    REQUIRE(setPinned(body.character, body.handle(body.leg), false));
    CHECK(isNear(body.at("Toes"), {0.1, -0.2, 0.2}));
}

TEST_CASE("A bone that is turned by hand carries what the body plan hangs on it", "[ik]")
{
    Body body(GENERATE(from_range(disguises)), {.thigh = "", .foot = ""});
    SECTION("a detached foot follows its leg")
    {
        body.turn("Thigh", Vec3::UnitX(), -90);
        CHECK(isNear(body.at("Foot"), {0.1, 0.9, 0.8}));
    }
    SECTION("a leg follows the pelvis and its pinned foot does not")
    {
        body.turn("Hips", Vec3::UnitZ(), -90);
        CHECK(isNear(body.at("Thigh"), {-0.1, 0.9, 0}));
        CHECK(body.change("Foot").isIdentity(1e-6));
        CHECK(isNear(body.at("Foot"), body.restAt("Foot"), 0.03));
    }
    SECTION("all follows the root")
    {
        body.turn("Armature", Vec3::UnitY(), 90);
        CHECK(body.degreesAbout(Vec3::UnitY(), "Hips") == Approx(90));
        CHECK(body.degreesAbout(Vec3::UnitY(), "Toes") == Approx(90));
    }
}

TEST_CASE("A goal moves with the body until it is pinned", "[ik]")
{
    Body body(Disguise::Turned);
    body.move(body.arm, {0.5, 1.3, 0.2});
    body.move(body.pelvis, {0, 0.9, 0});
    CHECK(isNear(body.at("Hand"), {0.5, 1.2, 0.2}));

    REQUIRE(setPinned(body.character, body.handle(body.arm), true));
    body.move(body.pelvis, {0.05, 1, 0});
    CHECK(isNear(body.at("Hand"), {0.5, 1.2, 0.2}));

    clearTestPose(body.character);
    CHECK_FALSE(hasTestPose(body.character));
    CHECK(isNear(body.at("Hand"), body.restAt("Hand")));
}

TEST_CASE("Pulling the head bends the spine and an arm under the neck stays on the chest", "[ik]")
{
    Body body(Disguise::Mirrored, {.clavicle = "Neck"});
    body.move(body.head, {0.1, 1.5, 0.2});
    CHECK(isNear(body.at("Head"), {0.1, 1.5, 0.2}));
    CHECK(body.at("Chest").z() > 0.02);
    CHECK(body.change("Clavicle").isApprox(body.change("Chest")));
    CHECK_FALSE(body.change("Neck").isApprox(body.change("Chest"), 0.01));
}

TEST_CASE("A limb that has no end joint reaches with its tip", "[ik]")
{
    PosingRig rig({{"Thigh", "", {0, 0.8, 0}}, {"Shin", "Thigh", {0, 0.4, 0}}});
    const NodeId leg = rig.map(NodeType::Limb, LimbKind::Leg, "Thigh", "Shin");
    CHECK(isNear(rig.handle(leg).position, Vec3::Zero()));
    rig.move(leg, {0.1, 0.3, 0.1});
    CHECK(isNear(rig.matrix("Shin") * Vec3(0, -0.4, 0), {0.1, 0.3, 0.1}));
}

TEST_CASE("Bones left out of IK and bones of no length keep their place", "[ik]")
{
    PosingRig rig({{"Arm", "", {0, 1, 0}},
                   {"Pivot", "Arm", {0, 1, 0}},
                   {"Bend", "Pivot", {0.15, 1.02, 0}},
                   {"Forearm", "Bend", {0.3, 1, 0}},
                   {"Hand", "Forearm", {0.6, 1, 0}}},
                  Disguise::Turned);
    const NodeId arm = rig.map(NodeType::Limb, LimbKind::Arm, "Arm", "Hand");
    rig.character.mapping.rollBones.push_back({rig.bone("Bend"), 0});
    rig.move(arm, {0.2, 0.8, 0.2});
    CHECK(isNear(rig.at("Hand"), {0.2, 0.8, 0.2}));
    CHECK(rig.change("Pivot").isApprox(rig.change("Arm")));
    CHECK(rig.change("Bend").isApprox(rig.change("Arm")));
}

TEST_CASE("Reach weights blend position and rotation apart", "[ik]")
{
    Body body;
    body.move(body.leg, {0.1, 0.3, 0});
    REQUIRE(turnGoal(body.character, body.handle(body.leg), {toRadians(60), Vec3::UnitY()}));
    body.control(body.leg, {.positionReach = 0.25});
    CHECK(isNear(body.at("Foot"), {0.1, 0.15, 0}));
    CHECK(body.degreesAbout(Vec3::UnitY(), "Foot") == Approx(60));
    body.control(body.leg, {.positionReach = 0, .rotationReach = 0.5});
    CHECK(isNear(body.at("Foot"), {0.1, 0.1, 0}));
    CHECK(body.degreesAbout(Vec3::UnitY(), "Foot") == Approx(30));
    CHECK_FALSE(setGoalControls(body.character, body.handle(body.leg), {.positionReach = 2}));
}

TEST_CASE("The swivel handle points the elbow and leaves the hand", "[ik]")
{
    Body body(GENERATE(from_range(disguises)));
    body.move(body.arm, {0.56, 1.45, 0});
    CHECK(isNear(body.at("Forearm"), {0.38, 1.45, -0.24}));
    REQUIRE(swivelGoal(body.character, body.handle(body.arm), {0.3, 0, 0}));
    CHECK(isNear(body.at("Forearm"), {0.38, 1.21, 0}));
    CHECK(isNear(body.at("Hand"), {0.56, 1.45, 0}));
}

TEST_CASE("A foot pivots on its heel and ball and toe", "[ik]")
{
    Body body(GENERATE(from_range(disguises)));
    body.move(body.pelvis, {0, 0.85, 0});
    const auto moved = [&](const char* bone, const Vec3& point) {
        return Vec3(body.at(bone) + body.change(bone) * (point - body.restAt(bone)));
    };
    const Vec3 heel(0.1, 0, -0.07);
    const Vec3 toe(0.1, 0, 0.3);

    body.control(body.leg, {.foot = {.heelDegrees = 30}});
    CHECK(isNear(moved("Foot", heel), heel));
    CHECK(moved("Toes", toe).y() == Approx(0.37 / 2));

    body.control(body.leg, {.foot = {.ballDegrees = 30}});
    CHECK(moved("Foot", heel).y() == Approx(0.27 / 2));
    CHECK(isNear(body.at("Toes"), body.restAt("Toes")));
    CHECK(isNear(moved("Toes", toe), toe));

    body.control(body.leg, {.foot = {.toeDegrees = 30}});
    CHECK(body.at("Toes").y() == Approx(0.05));
    CHECK(isNear(moved("Toes", toe), toe));
}

TEST_CASE("Softness takes the pop out of a knee near full reach", "[ik]")
{
    const auto widestKneeStep = [](double softness) {
        Body body;
        REQUIRE(setSoftness(body.character, body.leg, softness));
        double widest = 0;
        double before = 0;
        for (int millimetres = 0; millimetres < 200; ++millimetres) {
            body.move(body.leg, {0.1, millimetres / 1000.0, 0});
            const double knee = body.at("Shin").z();
            widest = std::max(widest, millimetres > 0 ? knee - before : 0);
            before = knee;
        }
        return widest;
    };
    CHECK(widestKneeStep(0) > 0.015);
    CHECK(widestKneeStep(0.1) < 0.002);
}

TEST_CASE("A clavicle leans only towards a goal that is out of reach", "[ik]")
{
    Body body;
    body.move(body.arm, {0.2, 2, 0});
    CHECK(isNear(body.at("Arm"), body.restAt("Arm")));
    body.move(body.arm, {0.2, 2.5, 0});
    CHECK(body.at("Arm").y() > 1.49);
    CHECK(body.handle(body.arm).distanceLeft == Approx(0.4).margin(0.01));
}

TEST_CASE("IK limits hold and the chain gets as near as they allow", "[ik]")
{
    Body body;
    REQUIRE(setIkLimits(body.character, body.bone("Shin"), IkLimits{{0, 0, 0}, {90, 0, 0}}));
    body.move(body.leg, {0.1, 0.3, 0.1});
    REQUIRE(turnGoal(body.character, body.handle(body.leg), {1, Vec3::UnitY()}));
    CHECK(isNear(body.at("Foot"), {0.1, 0.3, 0.1}));
    CHECK(posedDegreesOf(body.character, body.posed(), body.bone("Shin")).tail<2>().norm() < 1e-3);

    body.move(body.leg, {0.1, 0.8, 0});
    CHECK(isNear(posedDegreesOf(body.character, body.posed(), body.bone("Shin")), {90, 0, 0}, 1e-3));
    CHECK(isNear(body.at("Foot"), {0.1, 0.9 - std::sqrt(0.32), 0}));
    CHECK_FALSE(setIkLimits(body.character, body.bone("Shin"), IkLimits{{10, 0, 0}, {0, 0, 0}}));
}

TEST_CASE("The length ratio draws every limb in and shows its plane", "[ik]")
{
    Body body(GENERATE(from_range(disguises)), {.foot = ""});
    const auto at = [&](const char* name) {
        return Vec3(body.posed({.limbLengthRatio = 0.6}).bones[body.bone(name)].translation());
    };
    CHECK(isNear(at("Forearm"), {0.38, 1.45, -0.24}));
    CHECK(isNear(at("Shin"), {0.1, 0.66, 0.32}));
    CHECK(isNear(at("Toes"), {0.1, 0.32, 0.2}));
    findNode(body.character.mapping, body.leg)->extension->normalInFirst *= -1;
    CHECK(isNear(at("Shin"), {0.1, 0.66, -0.32}));
}

TEST_CASE("A limb stretches to its goal by each bone's axes and its children do not shear", "[stretch]")
{
    Body body;
    body.move(body.leg, {0.1, -0.3, 0});
    CHECK(isNear(body.at("Foot"), {0.1, 0.1, 0}));

    REQUIRE(setMaxStretch(body.character, body.leg, 2));
    CHECK(isNear(body.at("Foot"), {0.1, -0.3, 0}));
    CHECK(isNear(body.at("Shin"), {0.1, 0.3, 0}));
    CHECK(body.change("Thigh").isApprox(Mat3::Identity() * 1.5));

    const BoneIndex shin = body.bone("Shin");
    CHECK(lengthAxisOf(body.character, shin) == 1);
    for (const int axis : {0, 2, 2})
        REQUIRE(cycleAxisScaling(body.character, shin, axis));
    CHECK(stretchBones(body.character) == std::vector{shin});
    CHECK(isNear(body.change("Shin").diagonal(), {1 / std::sqrt(1.5), 1.5, 1}));
    REQUIRE(turnGoal(body.character, body.handle(body.leg), {0.7, Vec3::UnitX()}));
    CHECK(body.change("Toes").isUnitary());

    REQUIRE(removeStretchBone(body.character, shin));
    REQUIRE(setMaxStretch(body.character, body.leg, 1.25));
    CHECK(body.change("Shin").isApprox(Mat3::Identity() * 1.25));
    CHECK(isNear(body.at("Foot"), {0.1, -0.1, 0}));
}
