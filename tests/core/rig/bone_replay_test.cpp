#include "core/body/joint_frames.hpp"
#include "core/formats/rigw/rigw.hpp"
#include "core/io/open_character.hpp"
#include "core/io/save_character.hpp"
#include "core/mapping/detect/auto_map.hpp"
#include "core/mapping/edits/option_edits.hpp"
#include "core/project/reload.hpp"
#include "core/project/validate.hpp"
#include "core/rig/bone_editing.hpp"
#include "core/rig/mirror_bones.hpp"
#include "tests/core/rig/dressed_figure.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/mapped_figure.hpp"
#include "tests/support/random.hpp"
#include "tests/support/scratch_folder.hpp"

#include <fmt/format.h>

using namespace rigwright;
using namespace rigwright::test;
using Catch::Contains;

namespace {

/// The first six leave the skin's motion as it is.
enum class RandomEdit {
    Add,
    Rename,
    Reparent,
    Roll,
    MoveEndAlone,
    Bake,
    Rehang,
    MovePivot,
    Delete,
    Mirror,
    Rest,
    Count
};

/// False if it was refused, as for a bone under its own child.
bool makeEdit(Character& figure, RandomEdit edit, std::mt19937& random)
{
    const auto anyBone = [&] { return static_cast<BoneIndex>(randomBelow(random, figure.skeleton.size())); };
    const BoneIndex bone = anyBone();
    const auto other = randomBelow(random, 8) == 0 ? std::nullopt : std::optional(anyBone());
    const Vec3 point = restInCharacter(figure)[bone].translation() + 0.2 * randomVector(random);
    switch (edit) {
    case RandomEdit::Add:
        return addBone(figure, other, frameBetween(point, point + randomVector(random))).has_value();
    case RandomEdit::Rename:
        return renameBone(figure, bone, fmt::format("Named{}", randomBelow(random, 3))).has_value();
    case RandomEdit::Reparent:
        return reparentBone(figure, bone, other).has_value();
    case RandomEdit::Roll:
        return turnRollHandle(figure, bone, randomVector(random)).has_value();
    case RandomEdit::MoveEndAlone:
        return moveEnd(figure, bone, point, Joints::Apart).has_value();
    case RandomEdit::Bake:
        return randomBelow(random, 3) == 0 && bakeScale(figure).has_value();
    case RandomEdit::Rehang:
        return reparentBone(figure, bone, other, ClipMotion::FollowsParent).has_value();
    case RandomEdit::MovePivot:
        return movePivot(figure, bone, point).has_value();
    case RandomEdit::Delete:
        return deleteBones(figure, std::array{bone}).has_value();
    case RandomEdit::Mirror:
        return mirrorBones(figure, std::array{bone}).has_value();
    default:
        figure.mapping.origin = MappingOrigin::Reloaded;
        return setRestChoice(figure, std::array{RestChoice{}, RestChoice{DetectionMode::BindPose},
                                                RestChoice{.clipTime = ClipTime{{}, 0.5}}}[randomBelow(random, 3)])
            .has_value();
    }
}

Character reopened(const Character& figure, const Character& source)
{
    Character again = valueOf(parseProject(valueOf(projectText(figure, "/figure.rigw")), "/figure.rigw")).character;
    CHECK(messagesOf(valueOf(relinkSource(again, source))).empty());
    return again;
}

/// With a renamed and rolled forearm, a knee moved, a bone deleted and a claw on the hand.
Character repaired(Character figure)
{
    const auto at = [&](std::string_view name) {
        return Vec3(restInCharacter(figure)[boneNamed(figure, name)].translation());
    };
    REQUIRE(renameBone(figure, boneNamed(figure, "Forearm_L"), "Elbow"));
    REQUIRE(turnRollHandle(figure, boneNamed(figure, "Elbow"), {0, 1, 1}));
    REQUIRE(movePivot(figure, boneNamed(figure, "Shin_L"), at("Shin_L") + Vec3(0, 0.05, 0)));
    valueOf(deleteBones(figure, std::array{boneNamed(figure, "Twist_R")}));
    valueOf(addBone(figure, boneNamed(figure, "Hand_L"), frameBetween(at("Hand_L"), at("Hand_L") + Vec3(0, 0.1, 0)),
                    "Claw"));
    return figure;
}

std::vector<Vec3> jointsHalfwayThrough(const Character& figure, ClipIndex index)
{
    const Clip& clip = figure.clips[index];
    std::vector<Vec3> joints;
    for (const Affine& bone : toModel(figure.skeleton, sampleClip(figure.skeleton, clip, clip.duration / 2)))
        joints.emplace_back(bone.translation());
    return joints;
}

Vec3 clawEnd(const Character& figure)
{
    const BoneIndex claw = boneNamed(figure, "Claw");
    return restInCharacter(figure)[claw] * figure.skeleton[claw].endInBone.value();
}

} // namespace

TEST_CASE("No edit moves the skin at rest, and any run of them opens and reloads as it was", "[bones][property]")
{
    const unsigned seed = GENERATE(range(0U, 48U));
    CAPTURE(seed);
    std::mt19937 random(seed);
    Character figure = dressedFigure(seed, static_cast<Scaling>(seed % 4));
    const Character source = asImported(figure);
    for (int count = 0; count < 16; ++count) {
        const auto edit = static_cast<RandomEdit>(randomBelow(random, toSize(RandomEdit::Count)));
        CAPTURE(count, edit);
        const Character before = figure;
        if (!makeEdit(figure, edit, random))
            REQUIRE(figure == before);
        REQUIRE(errorOf(checkIntegrity(figure)) == "no error");
        if (edit != RandomEdit::Rest)
            REQUIRE(gapBetween(skinAtRest(figure), skinAtRest(before)) < 1e-6);
    }

    Character again = reopened(figure, source);
    CHECK(gapBetween(skinInEveryPose(again), skinInEveryPose(figure)) < 1e-5);
    again.meshes = figure.meshes; // These two compare by pointer.
    again.clips = figure.clips;
    CHECK(again == figure);

    const Character reloaded = carryOver(figure, source, seed % 2 == 0 ? BoneMatch::ByName : BoneMatch::ById);
    CHECK(compareSkeletons(figure, source, BoneMatch::ByName).missingBones.empty());
    CHECK(gapBetween(skinInEveryPose(reloaded), skinInEveryPose(figure)) < 1e-5);
    CHECK(reloaded.skeletonEdits->steps.size() == figure.skeletonEdits->steps.size());
}

TEST_CASE("Adding, renaming, reparenting, rolling and baking scale leave every clip looking as it did",
          "[bones][property]")
{
    const unsigned seed = GENERATE(range(0U, 36U));
    CAPTURE(seed);
    std::mt19937 random(seed);
    Character figure = dressedFigure(seed, static_cast<Scaling>(seed % 3));
    const std::vector<Vec3> skin = skinInEveryPose(figure);
    for (int count = 0; count < 12; ++count) {
        const auto edit = static_cast<RandomEdit>(randomBelow(random, toSize(RandomEdit::Rehang)));
        CAPTURE(count, edit);
        makeEdit(figure, edit, random);
        REQUIRE(gapBetween(skinInEveryPose(figure), skin) < 2e-5);
    }
}

TEST_CASE("The user's bones outlast another rest pose and mapping again", "[bones]")
{
    Character figure = repaired(dressedFigure());
    const Transform claw = figure.skeleton[boneNamed(figure, "Claw")].parentFromBone;

    REQUIRE(setRestChoice(figure, RestChoice{DetectionMode::BindPose}));
    autoMap(figure);

    CHECK(figure.skeleton[boneNamed(figure, "Claw")].parentFromBone == claw);
    CHECK(findBone(figure.skeleton, "Elbow"));
    // The skin is still bound there, but for what the moved knee carries.
    const Character plain = dressedFigure();
    const std::size_t hand = 3 * toSize(boneNamed(plain, "Hand_L"));
    CHECK((skinAtRest(figure)[hand] - plain.meshes[0].geometry->positions[hand].cast<double>()).norm() < 1e-6);
}

TEST_CASE("Bone edits are made again on an export with other axes, another unit and other names", "[bones]")
{
    const Character figure = repaired(dressedFigure(1));
    Character source = asImported(dressedFigure(2));
    const Quat turn = rotationAbout(Vec3::UnitX(), toRadians(90));
    for (Bone& bone : source.skeleton) {
        Transform local = bone.parentFromBone;
        local.translation *= 100;
        local.rotation = bone.parent ? local.rotation : turn * local.rotation;
        bone = makeBone("new" + bone.name, bone.parent, local);
    }
    source.source.hasBindPose = false;

    const Character reloaded = carryOver(figure, source, BoneMatch::ById);

    REQUIRE(checkIntegrity(reloaded));
    CHECK(chainNames(reloaded, nodeNamed(reloaded, "Arm_L").extension) == "newArm_L newTwist_L Elbow newHand_L");
    CHECK_FALSE(findBone(reloaded.skeleton, "newTwist_R"));
    const auto clawInBody = [](const Character& each, std::string_view hips) {
        return Vec3(clawEnd(each) - restInCharacter(each)[boneNamed(each, hips)].translation());
    };
    CHECK((clawInBody(reloaded, "newHips") - clawInBody(figure, "Hips")).norm() < 0.01);
    CHECK(gapBetween(skinAtRest(reopened(reloaded, source)), skinAtRest(reloaded)) < 1e-6);
}

TEST_CASE("An edited project opens from its files, and reloading its own export edits nothing twice", "[bones]")
{
    const ScratchFolder folder;
    valueOf(saveCharacter(dressedFigure(), folder / "figure.glb"));
    Character opened = valueOf(readCharacter(folder / "figure.glb")).character;
    applySkeletonOptions(opened);
    const Character figure = repaired(opened);
    valueOf(saveCharacter(figure, folder / "figure.rigw"));
    valueOf(saveCharacter(figure, folder / "repaired.glb"));

    const Opened again = valueOf(readCharacter(folder / "figure.rigw"));
    CHECK_THAT(messagesOf(again.warnings), !Contains("differs"));
    CHECK(again.character.skeleton == figure.skeleton);
    CHECK(gapBetween(skinInEveryPose(again.character), skinInEveryPose(figure)) < 1e-6);

    const Character reloaded =
        carryOver(figure, valueOf(readCharacter(folder / "repaired.glb")).character, BoneMatch::ByName);
    CHECK(reloaded.skeletonEdits->steps.empty());
}

TEST_CASE("An edit whose bone has gone from the source is left out and reported", "[bones]")
{
    const Character figure = repaired(dressedFigure());
    Character source = asImported(dressedFigure());
    source.skeleton[boneNamed(source, "Hand_L")].name = "Paw";

    CHECK(compareSkeletons(figure, source, BoneMatch::ByName).missingBones ==
          std::vector<std::string>{"Hand_L", "Claw"});
    CHECK(findBone(carryOver(figure, source, BoneMatch::ByName).skeleton, "Elbow"));
}

TEST_CASE("A project whose bone edits are out of range is refused", "[bones]")
{
    Character figure = repaired(dressedFigure());
    figure.skeletonEdits.edit().steps.back().shift.x() = 12345;
    const std::string text = replacedOnce(valueOf(projectText(figure, "/a.rigw")), "12345", "1e300");
    CHECK_THAT(errorOf(parseProject(text, "/a.rigw")), Contains("puts bone 'Claw' out of range"));
}

// Run by hand: RIGWRIGHT_RIGS=FOLDER test_rig "[.rigs]"
TEST_CASE("Real rigs open as they were saved after random edits", "[.rigs]")
{
    const char* rigs = std::getenv("RIGWRIGHT_RIGS"); // NOLINT(concurrency-mt-unsafe): there is one thread.
    REQUIRE(rigs != nullptr);
    const ScratchFolder folder;
    for (const auto& entry : std::filesystem::directory_iterator(rigs)) {
        const auto opened = openCharacter(entry.path());
        if (!opened)
            continue;
        CAPTURE(entry.path());
        std::mt19937 random(static_cast<unsigned>(opened->character.skeleton.size()));
        Character figure = opened->character;
        std::clock_t slowest = 0;
        for (std::size_t edit = 0; edit < 2 * toSize(RandomEdit::Rest); ++edit) {
            const std::clock_t start = std::clock();
            makeEdit(figure, static_cast<RandomEdit>(edit % toSize(RandomEdit::Rest)), random);
            slowest = std::max(slowest, std::clock() - start);
        }
        const double size = sizeInSource(figure);
        CHECK(gapBetween(skinAtRest(figure), skinAtRest(opened->character)) < 1e-6 * size);

        valueOf(saveCharacter(figure, folder / "edited.rigw"));
        const Opened again = valueOf(readCharacter(folder / "edited.rigw"));
        CHECK_THAT(messagesOf(again.warnings), !Contains("differs"));
        CHECK(gapBetween(skinInEveryPose(again.character), skinInEveryPose(figure)) < 1e-5 * size);
        for (const ClipIndex clip : figure.clips.indices())
            CHECK(gapBetween(jointsHalfwayThrough(again.character, clip), jointsHalfwayThrough(figure, clip)) <
                  1e-5 * size);
        fmt::print("{}: slowest edit {} ms\n", entry.path().filename().string(), 1000 * slowest / CLOCKS_PER_SEC);
    }
}
