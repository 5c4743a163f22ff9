#include "core/constraints/constraint_rules.hpp"
#include "core/constraints/nulls.hpp"
#include "core/formats/rigw/rigw.hpp"
#include "core/motion/recipes.hpp"
#include "core/project/validate.hpp"
#include "core/rig/bone_editing.hpp"
#include "core/rig/mirror_bones.hpp"
#include "core/rig/renumber.hpp"
#include "tests/core/constraints/constraint_rig.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/mapped_figure.hpp"
#include "tests/support/update.hpp"

using namespace rigwright;
using namespace rigwright::test;
using enum ConstraintType;
using Catch::Contains;

namespace {

Vec3 placeOfNull(const ConstraintRig& rig, const BoneOrNull& null, const std::optional<ClipTime>& moment = {})
{
    return rig.posed({.clip = moment}).nulls[*indexOfNull(*rig.character.constraints, *null.null)].translation();
}

} // namespace

TEST_CASE("Nulls have a hierarchy, and keep their places when it changes", "[constraints][nulls]")
{
    ConstraintRig rig(Disguise::Turned);
    const BoneOrNull child = rig.null({1, 0, 1});
    const BoneOrNull parent = rig.null({1, 0, 0}, {0, 0, 30});
    CHECK(nameOf(rig.character, parent) == "Null 2");
    REQUIRE(reparentNull(rig.character, *child.null, parent.null));
    CHECK(isNear(placeOfNull(rig, child), {1, 0, 1}));
    CHECK_THAT(errorOf(reparentNull(rig.character, *parent.null, child.null)), Contains("cannot hang from itself"));
    CHECK_THAT(errorOf(renameNull(rig.character, *parent.null, "Null")), Contains("name"));

    REQUIRE(nudgeNull(rig.character, rig.posed(), *parent.null, {},
                      {{0, 2, 0}, rotationAbout(Vec3::UnitY(), toRadians(90))}));
    CHECK(isNear(placeOfNull(rig, child), {2, 2, 0}));

    rig.add(AimAt, "A", parent);
    rig.add(Kinematic, "Other", child, parent);
    REQUIRE(removeNull(rig.character, *parent.null));
    CHECK(isNear(placeOfNull(rig, child), {2, 2, 0}));
    REQUIRE(rig.character.constraints->list.size() == 1);
    CHECK(!rig.character.constraints->list[0].secondTarget.isSet());
}

TEST_CASE("A null's keys belong to one clip, and follow it to a new name", "[constraints][nulls]")
{
    ConstraintRig rig;
    const BoneOrNull null = rig.null({9, 0, 0});
    const ClipIndex keyed = rig.emptyClip(4);
    const ClipIndex plain = rig.emptyClip(4);
    rig.key(null, {keyed, 0}, {{0, 0, 0}});
    REQUIRE(setNullNumbers(rig.character, *null.null, {"Take 0", 4}, {{0, 8, 0}}));
    CHECK(isNear(placeOfNull(rig, null, ClipTime{keyed, 1}), {0, 2, 0}));
    CHECK(isNear(placeOfNull(rig, null, ClipTime{plain, 1}), {9, 0, 0}));
    REQUIRE(setNullEased(rig.character, *null.null, true));
    CHECK(isNear(placeOfNull(rig, null, ClipTime{keyed, 1}), {0, 1.25, 0}));

    rig.character.clips[keyed].name = "Wave";
    renameKeyedClip(rig.character, "Take 0", "Wave");
    REQUIRE(toggleNullKey(rig.character, *null.null, {"Wave", 0}));
    CHECK(isNear(placeOfNull(rig, null, ClipTime{keyed, 1}), {0, 8, 0}));
}

TEST_CASE("Constraints run in dependency order, whatever the order of the list", "[constraints][order]")
{
    ConstraintRig rig;
    const BoneOrNull follower = rig.null(Vec3::Zero());
    rig.add(TranslateTo, "Other", follower);
    REQUIRE(addConstraint(rig.character, {TranslateTo, follower, rig.named("End")}));
    rig.add(AimAt, "B", rig.null({1, 9, 0}));
    rig.add(AimAt, "A", rig.null({9, 0, 0}));
    CHECK(isNear(rig.at("Other"), {1, 2, 0}));
    CHECK(isNear(rig.posed({.testPose = false}).bones[rig.bone("Other")].translation(), {5, 0, 0}));
}

TEST_CASE("A cycle is refused with its bones named", "[constraints][order]")
{
    ConstraintRig rig;
    rig.add(AimAt, "Other", rig.named("C"));
    const Character before = rig.character;
    CHECK(errorOf(addConstraint(rig.character, {OrientLike, rig.named("A"), rig.named("Other")})) ==
          "that would make a cycle of constraints: 'Other' needs 'C', which needs 'A', which needs 'Other'");
    CHECK_THAT(errorOf(addConstraint(rig.character, {AimAt, rig.named("A"), rig.named("B")})),
               Contains("'A' needs 'B', which needs 'A'"));
    CHECK(rig.character == before);

    const ConstraintIndex off =
        valueOf(addConstraint(rig.character, {OrientLike, rig.named("A"), rig.named("Other"), {}, 1, false}));
    CHECK(!changeConstraint(rig.character, off, [](Constraint& c) { c.enabled = true; }));

    // One that comes in a file is reported, and the other constraints still run.
    rig.character.constraints.edit().list[toSize(off)].enabled = true;
    rig.add(TranslateTo, "End", rig.null({1, 1, 1}));
    CHECK_THAT(messagesOf(validate(rig.character)),
               Contains("it does not run, as it is in a cycle: 'Other' needs 'C'"));
    CHECK(isNear(rig.at("OtherEnd"), {5, 0, 1}));
    CHECK(isNear(rig.at("End"), {1, 1, 1}));
}

TEST_CASE("Two chains that share a bone are no cycle", "[constraints][order]")
{
    PosingRig rig({{"Trunk", "", {0, 0, 0}},
                   {"Left", "Trunk", {0, 1, 0}},
                   {"LeftEnd", "Left", {1, 1, 0}},
                   {"Right", "Trunk", {0, 1, 0}},
                   {"RightEnd", "Right", {-1, 1, 0}}});
    const BoneOrNull target{.null = valueOf(addNull(rig.character, "Null", {0, 1, 1}))};
    for (const char* name : {"Left", "Right"}) {
        rig.character.boneSettings[rig.bone(name)].flags.attached = true;
        REQUIRE(addConstraint(rig.character, {Kinematic, {rig.bone(name)}, target}));
    }
    CHECK(isNear(rig.at("RightEnd"), {0, 1, 1}));
}

TEST_CASE("Hands and feet get nulls that hold the pose, and then lead it", "[constraints][nulls]")
{
    Character figure = mappedFigure(GENERATE(1U, 2U));
    const ModelPose rest = Poser(figure).pose().bones;
    const std::vector<NullId> nulls = valueOf(addHandAndFootNulls(figure, {}));
    REQUIRE(nulls.size() == 4);
    const Posed held = Poser(figure).pose();
    for (const BoneIndex bone : rest.indices())
        CHECK(held.bones[bone].isApprox(rest[bone], 1e-6));
    CHECK_THAT(errorOf(addHandAndFootNulls(figure, {})), Contains("already"));

    const BoneIndex foot = boneNamed(figure, "Foot_L");
    const NullId target = *figure.constraints->list[toSize(constraintsOn(figure, {foot}).at(0))].target.null;
    const Quat turn = rotationAbout(Vec3::UnitY(), 0.5);
    REQUIRE(nudgeNull(figure, held, target, {}, {{0, 0.2, 0.1}, turn}));
    const Affine lifted = Poser(figure).pose().bones[foot];
    CHECK(isNear(lifted.translation(), rest[foot].translation() + Vec3(0, 0.2, 0.1)));
    CHECK(lifted.linear().isApprox(turn * rest[foot].linear(), 1e-6));
}

TEST_CASE("Nulls and constraints are saved, and a file with bad ones is refused", "[constraints][project]")
{
    ConstraintRig rig(Disguise::Turned);
    const BoneOrNull parent = rig.null({1, 2, 3}, {10, 20, 400});
    const BoneOrNull child = rig.null({3, 2, 1});
    REQUIRE(reparentNull(rig.character, *child.null, parent.null));
    rig.key(child, {rig.emptyClip(1), 0.5}, {{1, 1, 1}});
    rig.change(rig.add(Path, "A", parent), [](Constraint& c) { c.path.share = {0.5, {{"Take 0", 1, 0.25}}, true}; });
    rig.change(rig.add(AimLikeTwo, "B", child, rig.named("Other")), [](Constraint& c) { c.weight = 0.125; });
    rig.add(SphericalLimits, "B");
    rig.change(rig.add(Dynamic, "C"), [](Constraint& c) { c.spring.stiffness = 77; });

    const std::string text = valueOf(projectText(rig.character, "rig.rigw"));
    CHECK(valueOf(parseProject(text, "rig.rigw")).character.constraints == rig.character.constraints);
    const auto errorWith = [&](std::string_view from, std::string_view to) {
        return errorOf(parseProject(replacedOnce(text, from, to), "rig.rigw"));
    };
    CHECK_THAT(errorWith("\"weight\": 0.125", "\"weight\": 2"), Contains("Aim Like Two on 'B': its weight"));
    CHECK_THAT(errorWith("\"null\": 1", "\"null\": 7"), Contains("a target must be one bone or null that exists"));
    CHECK_THAT(errorWith("\"parent\": 0", "\"parent\": 1"), Contains("null 'Null 2': its parent"));
    CHECK_THAT(errorWith("\"stiffness\": 77", "\"stiffness\": 1e30"), Contains("its stiffness"));
}

TEST_CASE("Constraints follow their bones into another skeleton", "[constraints][bones]")
{
    ConstraintRig rig;
    rig.add(AimAt, "Other", rig.named("End"));
    rig.add(OrientLike, "End", rig.null(Vec3::Zero()));
    rig.add(TranslateTo, "A", rig.null({0, 1, 0}));
    Skeleton skeleton;
    for (const char* name : {"Other", "A"})
        skeleton.add(makeBone(name, {}, {}));
    const Diagnostics losses = replaceSkeleton(rig.character, skeleton, matchByName(rig.character.skeleton, skeleton));
    CHECK_THAT(messagesOf(losses), Contains("Aim At on 'Other': its target 'End' is gone") &&
                                       Contains("Orient Like on 'End': the bone is gone"));
    REQUIRE(checkIntegrity(rig.character));
    CHECK(rig.character.constraints->list.size() == 2);
    CHECK(isNear(rig.at("A"), {0, 1, 0}));
}

TEST_CASE("Constraints hold through a roll of a bone's axes, and refuse a parent that makes a cycle",
          "[constraints][bones]")
{
    ConstraintRig rig;
    rig.add(OrientLike, "Other", rig.null(Vec3::Zero(), {0, 90, 0}));
    rig.change(rig.add(TranslateTo, "B", rig.named("Other")), [](Constraint& c) { c.offset.translation = {0, 2, 0}; });
    REQUIRE(turnRollHandle(rig.character, rig.bone("Other"), Vec3::UnitX()));
    CHECK(rig.degreesAbout(Vec3::UnitY(), "Other") == Approx(90));
    CHECK(isNear(rig.at("B"), {5, 2, 0}));
    CHECK_THAT(errorOf(reparentBone(rig.character, rig.bone("Other"), rig.bone("C"))),
               Contains("cycle") && Contains("'Other'"));

    rig.add(Kinematic, "End", rig.named("C"));
    CHECK_THAT(errorOf(setFlag(rig.character, std::array{rig.bone("End")}, &BoneFlags::attached, true)),
               Contains("'End' needs 'C'"));
}

TEST_CASE("Mirroring a bone with no constraints leaves its twin's alone", "[constraints][bones]")
{
    Character figure = mappedFigure(3);
    REQUIRE(addConstraint(figure, makeConstraint(figure, EulerLimits, {boneNamed(figure, "Hand_R")})));
    REQUIRE(mirrorBones(figure, std::array{boneNamed(figure, "Arm_L")}));
    CHECK(constraintsOn(figure, {boneNamed(figure, "Hand_R")}).size() == 1);
}

TEST_CASE("A clip that is removed takes its keys with it", "[constraints]")
{
    Character figure = mappedFigure(3);
    const NullId null = valueOf(addNull(figure, "Goal", Vec3::Zero()));
    const std::string clip = valueOf(addEmptyClip(figure, 1));
    REQUIRE(toggleNullKey(figure, null, {clip, 0.5}));
    REQUIRE(keyedSeconds(figure, clip) == std::vector{0.5});
    REQUIRE(removeClip(figure, clip));
    update(figure);
    CHECK(keyedSeconds(figure, clip).empty());
}

TEST_CASE("A mirrored limb's constraints pose it as the mirror image", "[constraints][bones]")
{
    Character figure = mappedFigure(3);
    const auto constrain = [&](ConstraintType type, const char* bone, const BoneOrNull& target,
                               const LimitRange& limits = {}) {
        const Transform offset{{0.01, 0.02, 0.03}, rotationAbout(Vec3(1, 2, 3).normalized(), 0.3)};
        REQUIRE(addConstraint(figure, {.type = type,
                                       .subject = {boneNamed(figure, bone)},
                                       .target = target,
                                       .offset = offset,
                                       .limits = limits}));
    };
    const BoneOrNull target{.null = valueOf(addNull(figure, "Goal", {0.5, 1, 0.6}))};
    constrain(AimAt, "Arm_L", target);
    // On a bone of our own making, since a range goes only to the nearest of an imported twin's axes.
    valueOf(addBone(figure, boneNamed(figure, "Hand_L"), frameBetween({0.7, 1.5, 0}, {0.8, 1.6, 0.1}), "Fin_L"));
    constrain(TranslateLimits, "Fin_L", {}, {{0.01, -0.05, 0}, {0.05, -0.03, 0}});
    constrain(OrientLike, "Hand_L", target);
    REQUIRE(mirrorBones(figure, std::array{boneNamed(figure, "Arm_L")}));

    CHECK(figure.constraints->nulls.size() == 2);
    const ModelPose pose = Poser(figure).pose().bones;
    for (const std::string name : {"Hand", "Thumb", "Index", "Fin"})
        CHECK(isNear(pose[boneNamed(figure, name + "_R")].translation(),
                     pose[boneNamed(figure, name + "_L")].translation().cwiseProduct(Vec3(-1, 1, 1))));
}
