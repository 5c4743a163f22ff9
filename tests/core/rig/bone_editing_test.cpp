#include "core/base/names.hpp"
#include "core/ik/bone_edits.hpp"
#include "core/mapping/detect/auto_map.hpp"
#include "core/mapping/ik_plane.hpp"
#include "core/pose/poser.hpp"
#include "core/project/reload.hpp"
#include "core/project/validate.hpp"
#include "core/rig/bone_editing.hpp"
#include "core/rig/chain_posing.hpp"
#include "core/rig/fit_rest.hpp"
#include "core/rig/mirror_bones.hpp"
#include "tests/core/rig/dressed_figure.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/mapped_figure.hpp"

using namespace rigwright;
using namespace rigwright::test;
using Catch::Contains;

namespace {

BoneFrame frameNamed(const Character& character, std::string_view name)
{
    const BoneIndex bone = boneNamed(character, name);
    return frameOf(boneExtents(character)[bone], restInCharacter(character)[bone]);
}

bool near(const Vec3& a, const Vec3& b)
{
    return (a - b).norm() < 1e-6;
}

Affine inClip(const Character& character, std::string_view bone, double seconds)
{
    return toModel(character.skeleton,
                   sampleClip(character.skeleton, character.clips[ClipIndex()], seconds))[boneNamed(character, bone)];
}

/// Upper, Lower and Hand, bent in the plane z = 0.
Character builtArm()
{
    Character arm = newCharacter("Arm");
    const BoneIndex upper = valueOf(addBone(arm, rootParent(arm), frameBetween({1, 2, 0}, {2, 1.8, 0}), "Upper"));
    const BoneIndex lower = valueOf(addBone(arm, upper, frameBetween({2, 1.8, 0}, {3, 2, 0}), "Lower"));
    valueOf(addBone(arm, lower, frameBetween({3, 2, 0}, {3.5, 2, 0}), "Hand"));
    return arm;
}

} // namespace

TEST_CASE("A new bone's Z runs along it and its Y is its roll handle, under any parent", "[bones]")
{
    Character figure = dressedFigure(1, GENERATE(Scaling::None, Scaling::Mirrored, Scaling::Uneven));
    const BoneIndex bone = valueOf(addBone(figure, boneNamed(figure, "Hand_R"), frameBetween({1, 2, 3}, {3, 2, 3})));

    const Affine rest = restInCharacter(figure)[bone];
    CHECK(near(rest.translation(), {1, 2, 3}));
    CHECK(near(rest.linear().col(2).normalized(), Vec3::UnitX()));
    CHECK(figure.skeleton[bone].parentFromBone.scale == Vec3::Ones());
    CHECK(near(frameNamed(figure, "Bone").end, {3, 2, 3}));
    CHECK(near(frameNamed(figure, "Bone").rollHandle, Vec3::UnitY()));
    CHECK(figure.boneSettings[bone].flags == BoneFlags{false, false, false, false});
    CHECK(figure.skeleton[valueOf(addBone(figure, bone, frameBetween({3, 2, 3}, {4, 2, 3})))].name == "Bone2");
}

TEST_CASE("An imported bone runs to the next of its chain, and keeps its axes as it is moved", "[bones]")
{
    Character figure = dressedFigure();
    const BoneIndex shin = boneNamed(figure, "Shin_L");
    CHECK(near(frameNamed(figure, "Thigh_L").end, {0.1, 0.5, 0.15}));
    const ModelPose before = restInCharacter(figure);

    REQUIRE(moveEnd(figure, boneNamed(figure, "Thigh_L"), {0.1, 0.6, 0.2}));

    for (const BoneIndex bone : before.indices()) {
        CHECK(restInCharacter(figure)[bone].linear().isApprox(before[bone].linear(), 1e-9));
        CHECK(near(restInCharacter(figure)[bone].translation(),
                   bone == shin ? Vec3(0.1, 0.6, 0.2) : Vec3(before[bone].translation())));
    }
}

TEST_CASE("A joint of added bones moves as one, or apart", "[bones]")
{
    Character arm = builtArm();
    const Joints joints = GENERATE(Joints::Together, Joints::Apart);
    REQUIRE(movePivot(arm, boneNamed(arm, "Lower"), {2, 1, 0}, joints));

    CHECK(near(frameNamed(arm, "Upper").end, joints == Joints::Together ? Vec3(2, 1, 0) : Vec3(2, 1.8, 0)));
    CHECK(near(frameNamed(arm, "Lower").end, {3, 2, 0}));
    CHECK(near(restInCharacter(arm)[boneNamed(arm, "Lower")].linear().col(2), Vec3(1, 1, 0).normalized()));
    CHECK(near(frameNamed(arm, "Hand").pivot, {3, 2, 0}));
}

TEST_CASE("In clips a bone keeps its turns and makes them about its new pivot", "[bones]")
{
    const Character before = dressedFigure();
    Character figure = before;
    const Vec3 shift(0, 0.1, 0.05);
    const BoneIndex shin = boneNamed(figure, "Shin_L");
    REQUIRE(movePivot(figure, shin, frameNamed(figure, "Shin_L").pivot + shift));

    const Mat3 thighTurn = inClip(before, "Thigh_L", 0.4).linear() *
                           restInCharacter(before)[boneNamed(before, "Thigh_L")].linear().inverse();
    CHECK(near(inClip(figure, "Shin_L", 0.4).translation(),
               inClip(before, "Shin_L", 0.4).translation() + thighTurn * shift));
    CHECK(inClip(figure, "Foot_L", 0.4).linear().isApprox(inClip(before, "Foot_L", 0.4).linear(), 1e-5));
}

TEST_CASE("An IK plane follows a knee that is moved out of it", "[bones]")
{
    Character figure = mappedFigure();
    REQUIRE(movePivot(figure, boneNamed(figure, "Shin_L"), {0.3, 0.5, 0}));

    // (knee - hip) x (ankle - knee), all at z = 0.
    CHECK(near(normalInModel(*nodeNamed(figure, "Leg_L").extension, restInCharacter(figure)), -Vec3::UnitZ()));
}

TEST_CASE("Rolling a bone leaves its shapes, limits and test pose as they were on the body", "[bones]")
{
    Character arm = asImported(builtArm());
    const BoneIndex hand = boneNamed(arm, "Hand");
    BoneSettings& settings = arm.boneSettings[hand];
    settings.display = DisplayShape{.shape = {ShapeType::Box, {1, 2, 3}, {0, 0.1, 0.2}}};
    settings.posing = {.ikLimits = IkLimits{{-10, 0, -5}, {90, 0, 5}},
                       .stretchAxes = StretchAxes{AxisScaling::NoScale, AxisScaling::Inverse, AxisScaling::Uniform},
                       .turn = BoneTurn{rotationAbout(Vec3::UnitX(), 1)}};
    const Vec3 posedEnd = Poser(arm).pose().bones[hand] * Vec3(0, 0, 0.5);

    REQUIRE(turnRollHandle(arm, hand, Vec3::UnitZ())); // Its X was -Z, and now its Y is +Z.

    const BoneSettings& now = arm.boneSettings[hand];
    CHECK(near(frameNamed(arm, "Hand").rollHandle, Vec3::UnitZ()));
    CHECK(toDegrees(rollOf(frameNamed(arm, "Hand"))) == Approx(90));
    CHECK(near(toAffine(rigidRestFrames(arm.skeleton)[hand]) * now.display->shape.centreInBone, {3.2, 2.1, 0}));
    CHECK(now.posing.ikLimits == IkLimits{{0, -90, -5}, {0, 10, 5}});
    CHECK(now.posing.stretchAxes == StretchAxes{AxisScaling::Inverse, AxisScaling::NoScale, AxisScaling::Uniform});
    CHECK(near(Poser(arm).pose().bones[hand] * Vec3(0, 0, 0.5), posedEnd));
}

TEST_CASE("Deleting a bone shortens its chain, hands on its skin and keeps its children's motion", "[bones]")
{
    const Character before = dressedFigure(2, Scaling::Even);
    Character figure = before;

    const Diagnostics losses = valueOf(deleteBones(figure, std::array{boneNamed(figure, "Arm_L")}));

    CHECK(chainNames(figure, nodeNamed(figure, "Arm_L").extension) == "Twist_L Forearm_L Hand_L");
    CHECK_THAT(messagesOf(losses), Contains("now runs from 'Twist_L'"));
    CHECK(gapBetween(skinAtRest(figure), skinAtRest(before)) < 1e-9);
    CHECK(inClip(figure, "Hand_L", 0.5).isApprox(inClip(before, "Hand_L", 0.5), 1e-5));
    CHECK(normalInModel(*nodeNamed(figure, "Arm_L").extension, restInCharacter(figure)).cwiseAbs().maxCoeff() ==
          Approx(normalInModel(*nodeNamed(before, "Arm_L").extension, restInCharacter(before)).cwiseAbs().maxCoeff()));
}

TEST_CASE("A reparented bone keeps its motion, or follows its new parent if asked", "[bones]")
{
    const Character before = dressedFigure();
    Character figure = before;
    const ClipMotion motion = GENERATE(ClipMotion::Kept, ClipMotion::FollowsParent);
    valueOf(reparentBone(figure, boneNamed(figure, "Tail1"), boneNamed(figure, "Hand_R"), motion)); // It has no keys.

    const ModelPose rest = restInCharacter(before);
    const Affine carried =
        inClip(before, "Hand_R", 0.5) * rest[boneNamed(before, "Hand_R")].inverse() * rest[boneNamed(before, "Tail1")];
    CHECK(inClip(figure, "Tail1", 0.5)
              .isApprox(motion == ClipMotion::Kept ? inClip(before, "Tail1", 0.5) : carried, 1e-5));
    CHECK(chainNames(figure, nodeNamed(figure, "Rear").extension) == "Tail1 Tail2");
    CHECK(checkIntegrity(figure));
}

TEST_CASE("Baking scale leaves none, and moves no joint in any clip", "[bones]")
{
    const Scaling scaling = GENERATE(Scaling::Even, Scaling::Mirrored, Scaling::Uneven);
    const Character before = dressedFigure(3, scaling);
    Character figure = before;
    REQUIRE(bakeScale(figure));

    CHECK_FALSE(hasScaledBones(figure.skeleton));
    CHECK(gapBetween(skinAtRest(figure), skinAtRest(before)) < 1e-9);
    for (const Bone& bone : figure.skeleton)
        CHECK((inClip(figure, bone.name, 0.5).translation() - inClip(before, bone.name, 0.5).translation()).norm() <
              1e-5);
    if (scaling != Scaling::Uneven)
        CHECK(gapBetween(skinInEveryPose(figure), skinInEveryPose(before)) < 1e-5);
}

TEST_CASE("Edits that make no sense are refused and change nothing", "[bones]")
{
    Character arm = builtArm();
    const BoneIndex upper = boneNamed(arm, "Upper");
    const BoneIndex lower = boneNamed(arm, "Lower");
    const BoneIndex hand = boneNamed(arm, "Hand");
    REQUIRE(setFlag(arm, std::array{hand}, &BoneFlags::locked, true));
    const Character before = arm;

    CHECK_THAT(errorOf(deleteBones(arm, std::array{upper, hand})), Contains("'Hand' is locked"));
    CHECK_THAT(errorOf(moveEnd(arm, lower, {3, 3, 0})), Contains("'Hand' is locked"));
    CHECK_THAT(errorOf(renameBone(arm, hand, "Paw")), Contains("locked"));
    CHECK_THAT(errorOf(reparentBone(arm, hand, upper)), Contains("locked"));
    CHECK_THAT(errorOf(reparentBone(arm, upper, lower)), Contains("from a bone below it"));
    CHECK_THAT(errorOf(renameBone(arm, upper, "Lower")), Contains("already a bone named"));
    CHECK_THAT(errorOf(renameBone(arm, upper, "")), Contains("needs a name"));
    CHECK_THAT(errorOf(moveEnd(arm, upper, {1, 2, 0})), Contains("at its pivot"));
    CHECK_THAT(errorOf(movePivot(arm, upper, Vec3::Constant(NAN))), Contains("numbers"));
    CHECK_THAT(errorOf(turnRollHandle(arm, lower, frameNamed(arm, "Lower").along())), Contains("along its bone"));
    CHECK_THAT(errorOf(setFlag(arm, std::array{BoneIndex()}, &BoneFlags::attached, true)), Contains("no parent"));
    CHECK(arm == before);
    Character empty = newCharacter("Empty");
    CHECK_THAT(errorOf(deleteBones(empty, std::array{BoneIndex()})), Contains("at least one bone"));
}

TEST_CASE("Mirroring makes twins with mirrored settings, and moves them the next time", "[bones]")
{
    Character arm = builtArm();
    const BoneIndex lower = boneNamed(arm, "Lower");
    arm.boneSettings[lower].flags.attached = true;
    arm.boneSettings[lower].posing.ikLimits = IkLimits{{-10, -20, -30}, {1, 2, 3}};
    arm.boneSettings[lower].display = DisplayShape{.shape = {ShapeType::Box, {1, 2, 3}, {0.1, 0.2, 0.3}}};
    const auto centre = [&](BoneIndex bone) {
        return Vec3(restInCharacter(arm)[bone] * arm.boneSettings[bone].display.value().shape.centreInBone);
    };

    REQUIRE(valueOf(mirrorBones(arm, std::array{boneNamed(arm, "Upper")})).size() == 3);

    const BoneIndex twin = boneNamed(arm, "Lower_R");
    CHECK(arm.skeleton[twin].parent == boneNamed(arm, "Upper_R"));
    CHECK(near(frameNamed(arm, "Lower_R").end, {-3, 2, 0}));
    CHECK(arm.boneSettings[twin].flags.attached);
    CHECK(arm.boneSettings[twin].posing.ikLimits == IkLimits{{-10, -2, -3}, {1, 20, 30}});
    CHECK(near(centre(twin), centre(lower).cwiseProduct(Vec3(-1, 1, 1))));

    REQUIRE(moveEnd(arm, twin, {-3, 3, 1}));
    valueOf(mirrorBones(arm, std::array{twin}));
    CHECK(arm.skeleton.size() == 7);
    CHECK(near(frameNamed(arm, "Hand").pivot, {3, 3, 1}));
    CHECK_THAT(errorOf(mirrorBones(arm, std::array{BoneIndex()})), Contains("nothing to mirror"));
}

TEST_CASE("A mapped limb that is mirrored on to an empty side is mapped there", "[bones]")
{
    Character figure = mappedFigure();
    valueOf(deleteBones(figure, std::array{boneNamed(figure, "Wing1_R"), boneNamed(figure, "Wing2_R")}));
    REQUIRE_FALSE(nodeNamed(figure, "Flap_R").extension);

    valueOf(mirrorBones(figure, std::array{boneNamed(figure, "Wing1_L")}));

    CHECK(chainNames(figure, nodeNamed(figure, "Flap_R").extension) == "Wing1_R Wing2_R");
}

TEST_CASE("A twin's name swaps the side, and only where it is a word", "[bones]")
{
    CHECK(otherSideName("mixamorig:LeftHand") == "mixamorig:RightHand");
    CHECK(otherSideName("upper_arm.R.001") == "upper_arm.L.001");
    CHECK(otherSideName("Bip01 L Calf") == "Bip01 R Calf");
    CHECK(otherSideName("lForeArm") == "rForeArm");
    CHECK(otherSideName("RLeg") == "LLeg");
    for (const char* name : {"Lower", "Bright", "Roll", "CTRL", "tail2"})
        CHECK_FALSE(otherSideName(name));
}

TEST_CASE("A chain climbs through attached bones, and Lock IK splits it", "[bones]")
{
    Character arm = builtArm();
    const std::vector bones{boneNamed(arm, "Upper"), boneNamed(arm, "Lower"), boneNamed(arm, "Hand")};
    CHECK(attachedChain(arm, bones[2]) == std::vector{bones[2]});
    REQUIRE(setFlag(arm, std::span(bones).last(2), &BoneFlags::attached, true));
    CHECK(attachedChain(arm, bones[2]) == bones);
    REQUIRE(setFlag(arm, std::array{bones[1]}, &BoneFlags::lockIk, true));
    CHECK(attachedChain(arm, bones[2]) == std::vector{bones[1], bones[2]});
}

TEST_CASE("An attached chain reaches for a point, below Lock IK and within its limits", "[bones]")
{
    Character arm = builtArm();
    const std::vector bones{boneNamed(arm, "Upper"), boneNamed(arm, "Lower"), boneNamed(arm, "Hand")};
    REQUIRE(setFlag(arm, std::span(bones).last(2), &BoneFlags::attached, true));
    const bool split = GENERATE(false, true);
    arm.boneSettings[bones[1]].flags.lockIk = split;
    CHECK(attachedChainEnds(arm) == std::vector{bones[2]});
    const Vec3 goal(2.5, 2.7, 0.4);

    REQUIRE(reachWithChain(arm, Poser(arm).pose(), bones[2], goal));
    CHECK((Poser(arm).pose().bones[bones[2]] * Vec3(0, 0, 0.5) - goal).norm() < 1e-4);
    CHECK(near(Poser(arm).pose().bones[bones[1]].translation(), {2, 1.8, 0}) == split);

    REQUIRE(setIkLimits(arm, bones[2], IkLimits{Vec3::Zero(), Vec3::Zero()}));
    REQUIRE(reachWithChain(arm, Poser(arm).pose(), bones[2], goal));
    CHECK(turnDegreesOf(arm, bones[2]).norm() < 1e-4);
}

TEST_CASE("Fitting a rest pose takes the skin along, and is made again from the source", "[bones]")
{
    const Character before = dressedFigure(4, Scaling::Mirrored);
    Character figure = before;
    const BoneIndex wing = boneNamed(figure, "Wing1_L");
    const BoneIndex tip = boneNamed(figure, "Wing2_L");
    const BoneFrame frame = frameNamed(figure, "Wing1_L");
    const Affine turn =
        Eigen::Translation3d(frame.pivot) * rotationAbout(Vec3::UnitY(), 1) * Eigen::Translation3d(-frame.pivot);
    ModelPose wanted = restInCharacter(figure);
    wanted[wing] = turn * wanted[wing];
    wanted[tip] = turn * Eigen::Translation3d(frame.end - frame.pivot) * wanted[tip]; // Twice as far out.

    REQUIRE(fitRest(figure, wanted));

    for (const BoneIndex bone : wanted.indices())
        CHECK(restInCharacter(figure)[bone].isApprox(wanted[bone], 1e-9));
    const auto skinOnWing = [&](const Character& each) {
        return Affine(restInCharacter(each)[wing] * each.meshes[0].joints[toSize(wing)].boneFromMesh);
    };
    CHECK(near(skinOnWing(figure) * (skinOnWing(before).inverse() * frame.end), wanted[tip].translation()));
    Character again = figure;
    CHECK(valueOf(relinkSource(again, asImported(before))).empty());
    CHECK(gapBetween(skinInEveryPose(again), skinInEveryPose(figure)) < 1e-9);
}

TEST_CASE("Mapping a character built from nothing moves none of its bones", "[bones]")
{
    Character arm = builtArm();
    autoMap(arm);
    CHECK(checkIntegrity(arm));
    CHECK(near(frameNamed(arm, "Hand").end, {3.5, 2, 0}));
}
