#include "core/body/body_fit.hpp"
#include "core/body/physics_edits.hpp"
#include "core/character/skinning.hpp"
#include "core/formats/common/files.hpp"
#include "core/io/read_sources.hpp"
#include "core/io/save_character.hpp"
#include "core/mapping/detect/auto_map.hpp"
#include "core/motion/recipes.hpp"
#include "core/project/compact_project.hpp"
#include "core/project/evaluate.hpp"
#include "core/project/reload.hpp"
#include "core/project/validate.hpp"
#include "core/rig/bone_editing.hpp"
#include "core/rig/bone_placing.hpp"
#include "core/rig/skeleton_edits.hpp"
#include "core/skin/auto_skin.hpp"
#include "core/skin/skin_edits.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/mapped_figure.hpp"
#include "tests/support/open_human.hpp"
#include "tests/support/random.hpp"
#include "tests/support/random_edits.hpp"
#include "tests/support/update.hpp"

#include <numeric>

using namespace rigwright;
using namespace rigwright::test;

namespace {

std::string glbOf(const Character& character, const ScratchFolder& folder)
{
    valueOf(saveCharacter(character, folder / "out.glb"));
    return valueOf(readFile(folder / "out.glb"));
}

/// Half of the edits are those that later stages follow from.
Status editAnyStage(Character& character, std::mt19937& random)
{
    const auto bone = static_cast<BoneIndex>(randomBelow(random, character.skeleton.size()));
    const std::string clip = character.clips[static_cast<ClipIndex>(randomBelow(random, character.clips.size()))].name;
    const auto anyway = [](const auto&) {};
    switch (randomBelow(random, 16)) {
    case 0:
        return skinAutomatically(character, "Trousers");
    case 1:
        return setWeighting(character, {"Trousers", WeightOrigin::OneBone, bone});
    case 2:
        return addSampleWalk(character).map(anyway);
    case 3:
        return editRecipe(character, clip,
                          [&](ClipRecipe& recipe) {
                              recipe.edits.trim = {0, randomBetween(random, 0.2, 0.6)};
                          })
            .map(anyway);
    case 4:
        return randomBelow(random, 2) == 0 ? removeClip(character, clip) : renameClip(character, clip, clip + "'");
    case 5:
        BodyFit(character).ownPhysics(character, bone).friction = randomBetween(random, 0, 1);
        return {};
    case 6:
    case 7:
        return movePivot(character, bone, restInCharacter(character)[bone].translation() + 0.05 * randomVector(random));
    default:
        return editAnythingAtRandom(character, random);
    }
}

bool sameMesh(const Mesh& a, const Mesh& b)
{
    const auto sameInfluence = [](const Influence& x, const Influence& y) {
        return x.joint == y.joint && x.weight == y.weight;
    };
    return a.name == b.name && a.joints == b.joints && a.geometry->positions == b.geometry->positions &&
           std::ranges::equal(a.geometry->influences, b.geometry->influences, sameInfluence);
}

std::vector<std::pair<std::string, Pose>> posesOf(const Character& character)
{
    std::vector<std::pair<std::string, Pose>> poses;
    for (const Clip& clip : character.clips)
        for (const double share : {0.3, 1.0})
            poses.emplace_back(clip.name, sampleClip(character.skeleton, clip, share * clip.duration));
    return poses;
}

} // namespace

TEST_CASE_METHOD(OpenHuman, "After any edits and undos, evaluating step by step gives what evaluating afresh does",
                 "[project][property]")
{
    const unsigned seed = GENERATE(1U, 2U, 3U);
    std::mt19937 random(seed);
    std::vector<std::pair<CompactProject, Sources>> history;
    for (int turn = 0; turn < 70; ++turn) {
        CAPTURE(seed, turn);
        if (history.size() > 3 && randomBelow(random, 10) == 0) {
            history.erase(history.end() - static_cast<std::ptrdiff_t>(randomBelow(random, 3)), history.end());
            hero =
                valueOf(evaluate(history.back().first.restore(), history.back().second, hero, Effort::Quick)).character;
            history.pop_back();
        } else if (Character edited = hero; editAnyStage(edited, random) && checkIntegrity(edited)) {
            history.emplace_back(projectOf(hero), hero.sources);
            REQUIRE(reevaluate(hero = edited, Effort::Quick));
        }
        REQUIRE(checkIntegrity(hero));
        if (randomBelow(random, 3) == 0) // The next edit often comes before the slow stages are done.
            continue;
        update(hero);

        const Evaluated afresh = valueOf(evaluate(projectOf(hero), hero.sources));
        REQUIRE(afresh.finished);
        REQUIRE(afresh.character == hero);
        REQUIRE(std::ranges::equal(afresh.character.meshes, hero.meshes, sameMesh));
        REQUIRE((posesOf(afresh.character) == posesOf(hero)));
        REQUIRE(messagesOf(afresh.problems) == messagesOf(validate(hero)));
    }
    update(hero);
    CHECK(hero.skeletonEdits->steps.size() > 4);
    CHECK((glbOf(reopened(hero), folder) == glbOf(hero, folder)));
}

TEST_CASE_METHOD(OpenHuman, "Bone edits on a long clip are undone quickly in a run, and the clip then catches up",
                 "[project]")
{
    Character rig = *hero.sources.rig;
    KeyedMotion motion = std::get<KeyedMotion>(*rig.clips[ClipIndex()].motion);
    std::vector<double> times(1'100'000);
    std::iota(times.begin(), times.end(), 0);
    motion.tracks[0].translation = {.times = times, .values = std::vector(times.size(), Vec3f(0, 1, 0))};
    rig.clips[ClipIndex()].motion = std::make_shared<const Motion>(std::move(motion));
    hero.sources.rig = std::make_shared<const Character>(std::move(rig));
    update(hero);

    std::vector<Character> history;
    for (int step = 1; step <= 7; ++step) {
        REQUIRE(movePivot(hero, boneNamed(hero, "Head"), {0, 1.6 + 0.01 * step, 0}));
        REQUIRE(reevaluate(hero, Effort::Quick));
        history.push_back(hero);
    }
    for (const Character& earlier : history | std::views::reverse | std::views::take(5)) {
        hero = valueOf(evaluate(projectOf(earlier), hero.sources, hero, Effort::Quick)).character;
        CHECK(std::ranges::equal(earlier.meshes, hero.meshes, sameMesh));
    }
    update(hero);
    CHECK((posesOf(hero) == posesOf(valueOf(evaluate(projectOf(hero), hero.sources)).character)));
    CHECK(hero.clips.size() == hero.sources.rig->clips.size());
}

TEST_CASE_METHOD(OpenHuman, "An edit that no stage reads runs none of them again", "[project]")
{
    REQUIRE(movePivot(hero, boneNamed(hero, "Head"), {0, 1.7, 0}));
    REQUIRE(skinAutomatically(hero, "Trousers"));
    valueOf(addSampleWalk(hero));
    update(hero);
    const Character before = hero;

    hero.body.entityRgb = 0x123456;
    const Evaluated after = valueOf(evaluate(projectOf(hero), hero.sources, before, Effort::Quick));

    CHECK(after.finished);
    CHECK(after.character.meshes == before.meshes); // Vertices and keys compare by their addresses.
    CHECK(after.character.clips == before.clips);
}

TEST_CASE_METHOD(OpenHuman, "An edited shape follows the bones for as long as its Auto Size is on", "[project]")
{
    const bool automatic = GENERATE(true, false);
    const BoneIndex shin = boneNamed(hero, "LeftLowerLeg");
    BonePhysics& own = BodyFit(hero).ownPhysics(hero, shin);
    own.autoSize = automatic;
    const Vec3 size = own.shape.halfExtents;

    REQUIRE(setWeighting(hero, {"Trousers", WeightOrigin::OneBone, shin}));
    update(hero);

    const Vec3 fitted = BodyFit(hero).defaultPhysics()[shin].shape.halfExtents;
    REQUIRE_FALSE(fitted.isApprox(size, 0.01));
    CHECK(hero.boneSettings[shin].physics->shape.halfExtents.isApprox(automatic ? fitted : size));
}

TEST_CASE_METHOD(OpenHuman, "A shape that is not the fitted one stays, when it is mirrored or from version 1",
                 "[project]")
{
    const BoneIndex left = boneNamed(hero, "LeftLowerLeg");
    const BoneIndex right = boneNamed(hero, "RightLowerLeg");
    const BodyFit fit(hero);
    const Vec3 size = fit.ownPhysics(hero, left).shape.halfExtents *= 2;
    SECTION("mirrored")
    {
        mirrorBody(hero, fit, BodyLayer::Physics, left, right);
        CHECK(reopened(hero).boneSettings[right].physics->shape.halfExtents.isApprox(size));
    }
    SECTION("version 1")
    {
        hero.upgrade.shapes = true;
        const Character migrated = reopened(reopened(hero));
        CHECK(migrated.upgrade == PendingUpgrade());
        CHECK(migrated.boneSettings[left].physics->shape.halfExtents == size);
    }
}

TEST_CASE_METHOD(OpenHuman, "Bone edits go on from an export that has the earlier ones", "[project]")
{
    const BoneIndex head = boneNamed(hero, "Head");
    REQUIRE(movePivot(hero, head, {0, 1.75, 0.1}));
    valueOf(saveCharacter(hero, folder / "moved.glb"));
    valueOf(relinkSource(hero, valueOf(readCharacter(folder / "moved.glb")).character));
    const auto skin = [](const Character& each) {
        return skinnedPositions(each.meshes[0], restInCharacter(each), Affine::Identity());
    };
    const std::vector<Vec3> before = skin(hero);

    REQUIRE(movePivot(hero, head, {0, 1.6, 0}));

    const std::vector<Vec3> after = skin(reopened(hero));
    CHECK(std::ranges::equal(after, before, [](const Vec3& a, const Vec3& b) { return (a - b).norm() < 1e-5; }));
}

TEST_CASE_METHOD(OpenHuman, "Bones are not edited in a rest pose that is made for them", "[project]")
{
    valueOf(addSampleWalk(hero));
    update(hero);
    hero.options.rest = RestChoice{DetectionMode::CurrentValues, ClipTime{ClipIndex{1}, 0.2}};
    applySkeletonOptions(hero);
    CHECK_THAT(errorOf(movePivot(hero, boneNamed(hero, "Head"), {0, 1.7, 0})),
               Catch::Contains("rest pose comes from a clip"));
}
