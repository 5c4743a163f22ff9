#include "core/body/drop_test.hpp"
#include "core/formats/common/files.hpp"
#include "core/formats/rigw/rigw.hpp"
#include "core/io/open_character.hpp"
#include "core/io/read_sources.hpp"
#include "core/io/save_character.hpp"
#include "core/motion/fall.hpp"
#include "core/motion/frames.hpp"
#include "core/motion/made_clip.hpp"
#include "core/motion/recipes.hpp"
#include "core/motion/repertoire_rules.hpp"
#include "core/project/evaluate.hpp"
#include "core/project/level_ground.hpp"
#include "core/project/reload.hpp"
#include "core/project/validate.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/mapped_figure.hpp"
#include "tests/support/scratch_folder.hpp"
#include "tests/support/update.hpp"

using namespace rigwright;
using namespace rigwright::test;
using Catch::Contains;

namespace {

using ClipNames = std::vector<std::string>;

bool hasStaleClips(const Character& character)
{
    return !valueOf(evaluate(projectOf(character), character.sources, character, Effort::Quick)).finished;
}

/// The sample human, opened from a copy, beside another copy to borrow a walk from.
struct Borrower {
    Borrower()
    {
        for (const char* name : {"hero.glb", "stroll.glb"})
            std::filesystem::copy(performerFile({.origin = ClipOrigin::HumanWalk}), folder / name);
        hero = open("hero.glb");
    }

    Character open(std::string_view name) const { return valueOf(openCharacter(folder / name)).character; }

    Character reopened(const Character& character, std::string_view name = "hero.rigw") const
    {
        valueOf(saveCharacter(character, folder / name));
        return open(name);
    }

    std::string borrow()
    {
        std::string name =
            addFileClip(hero, folder / "stroll.glb", std::make_shared<Character>(open("stroll.glb")), {});
        make();
        return name;
    }

    std::string edit(const std::string& name, const std::function<void(ClipRecipe&)>& change)
    {
        std::string edited = valueOf(editRecipe(hero, name, change));
        make();
        return edited;
    }

    void make()
    {
        update(hero);
        REQUIRE_FALSE(hasStaleClips(hero));
    }

    ScratchFolder folder;
    Character hero;
};

ClipNames clipNames(const Character& character)
{
    ClipNames names;
    for (const Clip& clip : character.clips)
        names.push_back(clip.name);
    return names;
}

const Clip& clipNamed(const Character& character, const std::string& name)
{
    return character.clips[findClip(character, name).value()];
}

Vec3 placeOf(const Character& character, const std::string& clip, const char* bone, double seconds)
{
    const Pose pose = sampleClip(character.skeleton, clipNamed(character, clip), seconds);
    return toModel(character.skeleton, pose)[boneNamed(character, bone)].translation();
}

} // namespace

TEST_CASE_METHOD(Borrower, "Every kind of clip is the same after the project is reopened", "[motion]")
{
    const std::string stroll = borrow();
    edit(stroll, [](ClipRecipe& recipe) {
        recipe.retarget = {.travel = Travel::RootMotion, .mirror = true, .pairs = {{"LeftArm", ""}}};
        recipe.edits = {.trim = TimeRange{0.1, 0.9}, .loopSeconds = 0.2, .framesPerSecond = 24};
    });
    REQUIRE(correctFootfalls(hero, *findClip(hero, stroll), {"LeftLeg", {{0.1, 0.3}}}));
    const Pose striding = sampleClip(hero.skeleton, clipNamed(hero, "Walk"), 0.3);
    valueOf(keyPose(hero, "", keyOf(hero, 0, toModel(hero.skeleton, striding, characterFromSource(hero.space)))));
    for (const ClipIndex clip : {ClipIndex{0}, ClipIndex{1}})
        REQUIRE(addBehaviour(hero, clip));
    valueOf(fadeBetween(hero, 0, 1, 0.2));
    valueOf(blendBehaviours(hero, false));
    make();

    const Character again = reopened(hero);

    REQUIRE(clipNames(again) == ClipNames{"Walk", "stroll", "Take", "Walk to stroll", "Blend"});
    CHECK(again.repertoire == hero.repertoire);
    CHECK_FALSE(hasStaleClips(again));
    for (const std::string& name : clipNames(again))
        CHECK((placeOf(again, name, "RightHand", 0.4) - placeOf(hero, name, "RightHand", 0.4)).norm() < 1e-6);
    CHECK_THAT(valueOf(readFile(folder / "hero.rigw")), Contains(R"("file": "stroll.glb")"));
}

TEST_CASE_METHOD(Borrower, "A missing file loses nothing, and can be relinked", "[motion]")
{
    edit(borrow(), [](ClipRecipe& recipe) { recipe.edits.trim = {0.25, 0.75}; });
    REQUIRE(addBehaviour(hero, ClipIndex{1}));
    std::filesystem::rename(folder / "stroll.glb", folder / "moved.glb");

    Character lost = reopened(reopened(hero));

    CHECK(clipNames(lost) == ClipNames{"Walk"});
    CHECK(lost.repertoire == hero.repertoire);
    CHECK(behavioursOf(lost).empty());
    CHECK_THAT(messagesOf(validate(lost)), Contains("clip 'stroll'") && Contains("stroll.glb"));

    relinkClips(lost, findRecipe(lost, "stroll")->file, folder / "moved.glb");
    update(lost);
    CHECK(clipNamed(lost, "stroll").duration == Approx(0.5));
    CHECK(behavioursOf(lost).size() == 1);
    CHECK(repertoireProblems(lost).empty());
}

TEST_CASE_METHOD(Borrower, "Clips are made again for the mapping and the skeleton, and not for a test pose", "[motion]")
{
    const std::string stroll = borrow();
    MappingNode& arm = *findNode(hero.mapping, nodeNamed(hero, "LeftArm").id);
    arm.position.x += 40;
    arm.posing.goal.emplace();
    REQUIRE(renameClip(hero, stroll, "amble"));
    CHECK_FALSE(hasStaleClips(hero));
    make();

    const auto stride = [&] {
        return (placeOf(hero, "amble", "LeftFoot", 0) - placeOf(hero, "amble", "RightFoot", 0)).norm();
    };
    const double before = stride();
    for (Bone& bone : hero.skeleton)
        for (Transform* pose : {&bone.parentFromBone, &bone.source.saved, &bone.source.bind})
            pose->translation *= 2;
    CHECK(hasStaleClips(hero));
    REQUIRE(reevaluate(hero, Effort::Quick));
    CHECK(hasStaleClips(hero));

    CHECK(clipNames(hero) == ClipNames{"Walk", "amble"}); // The old one stands in meanwhile.
    make();
    CHECK(stride() == Approx(2 * before).epsilon(0.03));

    hero.space.groundHeight += 0.1;
    const Character stale = hero;
    CHECK(finishEvaluating(hero, Progress({}, [] { return true; })).error().severity == Severity::Cancelled);
    CHECK(hero == stale);
}

TEST_CASE_METHOD(Borrower, "Editing one of the source's clips makes a copy, which takes its behaviours", "[motion]")
{
    const Clip own = clipNamed(hero, "Walk");
    REQUIRE(addBehaviour(hero, ClipIndex{0}));

    const std::string copy = edit("Walk", [](ClipRecipe& recipe) { trimFurther(recipe.edits, {0.2, 0.8}); });
    edit(copy, [](ClipRecipe& recipe) { trimFurther(recipe.edits, {0.1, 0.4}); });

    CHECK(clipNames(hero) == ClipNames{"Walk", "Walk edited"});
    CHECK(clipNamed(hero, "Walk") == own);
    CHECK((placeOf(hero, copy, "LeftFoot", 0) - placeOf(hero, "Walk", "LeftFoot", 0.3)).norm() < 1e-5);
    CHECK(behavioursOf(hero).at(0).clip == ClipIndex{1});
    CHECK_THAT(errorOf(removeClip(hero, "Walk")), Contains("belongs to the character's source"));
    CHECK_THAT(errorOf(renameClip(hero, copy, "Walk")), Contains("already a clip named"));
    REQUIRE(removeClip(hero, copy));
    update(hero);
    CHECK(clipNames(hero) == ClipNames{"Walk"});
    CHECK(*hero.repertoire == Repertoire());
}

TEST_CASE_METHOD(Borrower, "A source that gains a made clip's name keeps both", "[motion]")
{
    const Character fresh = hero;
    hero.clips = {};
    hero.sources.rig = std::make_shared<const Character>(hero);
    CHECK(valueOf(addSampleWalk(hero)) == "Walk");
    make();
    REQUIRE(addBehaviour(hero, ClipIndex{0}));

    SECTION("on relinking")
    {
        valueOf(relinkSource(hero, fresh));
    }
    SECTION("on reloading")
    {
        hero = carryOver(hero, fresh, BoneMatch::ByName);
    }
    make();

    CHECK(clipNames(hero) == ClipNames{"Walk", "Walk 2"});
    CHECK(clipNamed(hero, "Walk").motion == clipNamed(fresh, "Walk").motion);
    CHECK(behavioursOf(hero).at(0).clip == ClipIndex{1});
}

TEST_CASE_METHOD(Borrower, "A corrected contact plants that foot, and stays on its step through a trim", "[motion]")
{
    const bool mirror = GENERATE(false, true);
    const std::string stroll =
        edit(borrow(), [&](ClipRecipe& recipe) { recipe.retarget = {.travel = Travel::RootMotion, .mirror = mirror}; });
    const ClipIndex clip = *findClip(hero, stroll);
    const auto leftLeg = [&] {
        const std::vector<Footfalls> legs = footfallsOf(hero, clip);
        return std::ranges::find(legs, "LeftLeg", &Footfalls::leg)->planted;
    };
    const std::vector<TimeRange> found = leftLeg();
    REQUIRE_FALSE(found.empty());

    REQUIRE(correctFootfalls(hero, clip, {"LeftLeg", {{0.25, 0.5}}}));
    CHECK(hasStaleClips(hero));
    make();
    const auto& planted = findMadeClip(hero, stroll)->retargeted->targetContacts;
    CHECK(std::ranges::find(planted, "LeftLeg", &LegContacts::leg)->spans == std::vector<ContactSpan>{{0.25, 0.5}});

    edit(stroll, [](ClipRecipe& recipe) { recipe.edits.trim = {0.375, 1}; });
    CHECK(leftLeg() == std::vector<TimeRange>{{0, 0.125}});
    REQUIRE(correctFootfalls(hero, clip, {"LeftLeg", {{0, 0.25}}}));
    edit(stroll, [](ClipRecipe& recipe) { recipe.edits.trim.reset(); });
    CHECK(leftLeg() == std::vector<TimeRange>{{0.25, 0.625}});
    resetFootfalls(hero, clip);
    make();
    CHECK(leftLeg() == found);
}

TEST_CASE_METHOD(Borrower, "Behaviours move to another character, even between two that borrow in a ring", "[motion]")
{
    borrow();
    for (const ClipIndex clip : {ClipIndex{0}, ClipIndex{1}})
        REQUIRE(addBehaviour(hero, clip));
    REQUIRE(setBehaviour(hero, 0, {.name = "march", .clip = "Walk", .weight = 0.25}));
    CHECK_THAT(errorOf(setBehaviour(hero, 1, {.name = "march"})), Contains("already a behaviour named"));
    Character figure = mappedFigure();
    CHECK_THAT(errorOf(takeBehaviours(hero, figure, "figure.rigw")), Contains("figure.rigw: it has no behaviours"));

    REQUIRE(takeBehaviours(figure, reopened(hero), folder / "hero.rigw"));
    figure = reopened(figure, "figure.rigw");

    REQUIRE(behavioursOf(figure).size() == 2);
    CHECK(behavioursOf(figure)[0].behaviour == Behaviour{.name = "march", .clip = "Walk", .weight = 0.25});
    CHECK(findRecipe(figure, "stroll")->file.filename() == "stroll.glb");
    CHECK((placeOf(figure, "Walk", "Foot_L", 0) - placeOf(figure, "Walk", "Foot_L", 0.5)).norm() > 0.2);

    addRecipe(hero, {.name = "echo", .origin = ClipOrigin::File, .file = folder / "figure.rigw", .clip = "Walk"});
    CHECK(clipNames(reopened(hero)) == ClipNames{"Walk", "stroll", "echo"});
}

TEST_CASE_METHOD(Borrower, "A loop keeps its feet planted, and the report is of the clip as it is cut", "[motion]")
{
    const std::string stroll = edit(borrow(), [](ClipRecipe& recipe) {
        recipe.retarget = {.travel = Travel::RootMotion, .ground = {0.5, 6}};
    });
    const auto made = [&] { return findMadeClip(hero, stroll); };
    REQUIRE(correctFootfalls(hero, *findClip(hero, stroll), {"LeftLeg", {{0.1, 0.4}}}));
    const RetargetReport whole = made()->report;
    CHECK(whole == made()->retargeted->report);

    edit(stroll, [](ClipRecipe& recipe) { recipe.edits.trim = {0.2, 0.3}; });
    CHECK(made()->report.worstSlide < made()->retargeted->report.worstSlide);

    edit(stroll, [](ClipRecipe& recipe) { recipe.edits = {TimeRange{0.05, 0.95}, 0.9}; });
    CHECK((placeOf(hero, stroll, "LeftFoot", 0.25) - placeOf(hero, stroll, "LeftFoot", 0.15)).norm() < 0.003);
    CHECK(made()->report != made()->retargeted->report);
    CHECK(made()->report.meanSlide < 0.02);
}

TEST_CASE_METHOD(Borrower, "Hills are taken from under a clip and a blend of it, and sharing has none", "[motion]")
{
    const std::string stroll =
        edit(borrow(), [](ClipRecipe& recipe) { recipe.retarget = {.travel = Travel::RootMotion}; });
    REQUIRE(addBehaviour(hero, *findClip(hero, stroll)));
    valueOf(blendBehaviours(hero, true));
    make();
    const Character flat = hero;
    edit(stroll, [](ClipRecipe& recipe) { recipe.retarget->ground = {1, 5}; });

    for (const std::string& name : {stroll, std::string("Blend")}) {
        const ClipIndex clip = *findClip(hero, name);
        const Pose level = sampleClip(hero.skeleton, flat.clips[clip], 0.7);
        CHECK(sampleClip(hero.skeleton, hero.clips[clip], 0.7) != level);
        CHECK(sampleClip(hero.skeleton, valueOf(onLevelGround(hero)).clips[clip], 0.7) == level);
    }
    edit(stroll, [](ClipRecipe& recipe) { recipe.retarget->method = RetargetMethod::ShareRotations; });
    CHECK(retargetOptionsOf(*findRecipe(hero, stroll)).ground == Hills());
}

TEST_CASE_METHOD(Borrower, "A recorded fall keeps the ragdoll's own time", "[motion]")
{
    const DropReport drop = valueOf(runDropTest(hero));

    const Recording fall = valueOf(recordFall(hero, restInCharacter(hero)));

    CHECK(fall.seconds == Approx(drop.settleSeconds.value_or(dropSeconds)).margin(0.07));
    CHECK(static_cast<double>(fall.keys.size()) == Approx(30 * fall.seconds + 1));
    const std::string take = valueOf(addTake(hero, fall));
    make();
    hero.clips.add(drop.clip);
    CHECK((placeOf(hero, take, "Head", 0.6) - placeOf(hero, drop.clip.name, "Head", 0.6)).norm() < 1e-3);
}

TEST_CASE("The sample walk goes by the number of legs", "[motion]")
{
    Character figure = mappedFigure();
    CHECK(findRecipe(figure, valueOf(addSampleWalk(figure)))->origin == ClipOrigin::HumanWalk);
    CHECK(valueOf(addSampleWalk(figure)) == "Walk");
    for (MappingNode& node : figure.mapping.nodes)
        node.kind = node.kind == LimbKind::Arm ? LimbKind::Leg : node.kind;
    CHECK(findRecipe(figure, valueOf(addSampleWalk(figure)))->origin == ClipOrigin::AnimalWalk);
    figure.mapping = {};
    CHECK(errorOf(addSampleWalk(figure)) == "the mapping has no leg to walk on");
}

TEST_CASE("A project's repertoire is checked as it is read", "[motion]")
{
    Character figure = mappedFigure();
    Recording recording{.keys = {{0.5, {{boneNamed(figure, "Head"), Quat(0, 1, 0, 0)}}}, {1.5}}};
    valueOf(editRecipe(figure, valueOf(addTake(figure, recording)), [](ClipRecipe& recipe) {
        recipe.edits = {.trim = TimeRange{0.25, 1.75}, .loopSeconds = 0.125, .framesPerSecond = 24};
    }));
    figure.repertoire.edit().behaviours = {{.name = "nod", .clip = "Take", .weight = 0.625}};
    const std::string text = valueOf(projectText(figure, "figure.rigw"));
    const auto [from, to, message] = GENERATE(table<const char*, const char*, const char*>({
        {R"("from": 0.25)", R"("from": 3)", "clip 'Take': a trim must"},
        {R"("framesPerSecond": 24)", R"("framesPerSecond": 0)", "the frame rate must be from 1 to 1000"},
        {R"("seconds": 1.5)", R"("seconds": 0.5)", "its keys must be in order"},
        {R"("seconds": 2)", R"("seconds": 1e12)", "at most 300 seconds"},
        {R"("weight": 0.625)", R"("weight": -1)", "behaviour 'nod': its weight"},
        {R"("origin": "recorded")", R"("origin": "file")", "it names no file"},
    }));

    CHECK_THAT(errorOf(parseProject(replacedOnce(text, from, to), "figure.rigw")), Contains(message));
}

TEST_CASE_METHOD(Borrower, "A large library opens with its first clips, and the rest come in steps", "[motion]")
{
    const std::size_t count = 2 * clipsInOneStep() + 1;
    for (std::size_t number = 0; number < count; ++number) {
        const auto file = folder / ("take" + std::to_string(number) + ".glb");
        std::filesystem::copy(folder / "stroll.glb", file);
        addRecipe(hero, {.name = "Take", .origin = ClipOrigin::File, .file = file, .clip = "Walk"});
    }
    addRecipe(
        hero,
        {.name = "Fade", .origin = ClipOrigin::CrossFade, .fade = {"Take", hero.repertoire->recipes.back().name}});
    const Character whole = reopened(hero);
    REQUIRE(whole.clips.size() == count + 2);

    Character opened = valueOf(openCharacter(folder / "hero.rigw", {}, Effort::Step)).character;
    CHECK(opened.clips.size() == 1 + clipsInOneStep());
    CHECK(repertoireProblems(opened).empty());
    for (int step = 0; step < 2; ++step)
        REQUIRE(finishEvaluating(opened, {}, Effort::Step));
    CHECK_FALSE(hasStaleClips(opened));
    CHECK(std::ranges::equal(opened.clips, whole.clips, {}, &Clip::name, &Clip::name));
}
