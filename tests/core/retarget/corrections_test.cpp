#include "core/io/open_character.hpp"
#include "core/io/read_sources.hpp"
#include "core/io/save_character.hpp"
#include "core/motion/corrections.hpp"
#include "core/motion/frames.hpp"
#include "core/motion/made_clip.hpp"
#include "core/motion/recipes.hpp"
#include "core/pose/poser.hpp"
#include "core/project/evaluate.hpp"
#include "tests/core/retarget/performers.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/mapped_figure.hpp"
#include "tests/support/open_human.hpp"

using namespace rigwright;
using namespace rigwright::test;

namespace {

/// The sample human, with a walk borrowed from a skeleton that has no fingers.
struct Corrector : OpenHuman {
    Corrector()
    {
        Character stub = mappedFigure();
        stub.clips.add(valueOf(retargetClip(hero, firstClip(hero), stub, {.travel = Travel::RootMotion})).clip);
        REQUIRE(saveCharacter(stub, capture));
        performer = std::make_shared<const Character>(valueOf(openCharacter(capture)).character);
        addFileClip(hero, capture, performer, ClipIndex());
        REQUIRE(reevaluate(hero));
    }

    /// As the project plays once it has been saved and opened again.
    Vec3 placeOf(std::string_view bone, double seconds = 0.3, std::string_view clip = "stroll")
    {
        REQUIRE(reevaluate(hero));
        const Character again = reopened(hero);
        const auto place = [&](const Character& character) -> Vec3 {
            return poseAt(character, character.clips[findClip(character, clip).value()],
                          seconds)[boneNamed(character, bone)]
                .translation();
        };
        CHECK((place(again) - place(hero)).norm() < 1e-5);
        return place(again);
    }

    Posture& posture() { return hero.repertoire.edit().posture; }

    std::filesystem::path capture = folder / "stroll.bvh";
    std::shared_ptr<const Character> performer;
};

} // namespace

TEST_CASE_METHOD(Corrector, "A posture's sliders move what they name, and the feet stay planted", "[motion][posture]")
{
    const Vec3 hips = placeOf("Hips");
    const Vec3 foot = placeOf("LeftFoot");
    const Vec3 hand = placeOf("LeftHand") - placeOf("LeftUpperArm");
    const Vec3 head = placeOf("Head");

    posture() = {.armSpreadDegrees = 20, .stanceWidth = 0.2, .hipHeight = -0.1, .leanDegrees = 15};

    CHECK(placeOf("Hips").y() == Approx(hips.y() - 0.1).margin(0.025));
    CHECK((placeOf("LeftFoot") - foot - Vec3(0.1, 0, 0)).norm() < 0.025);
    CHECK((placeOf("LeftHand") - placeOf("LeftUpperArm")).x() > hand.x() + 0.1);
    CHECK(placeOf("Head").z() > head.z() + 0.07);
    CHECK(findMadeClip(hero, "stroll")->report.worstSlide < 1e-3);

    REQUIRE(editRecipe(hero, "stroll", [](ClipRecipe& recipe) { recipe.retarget.emplace().posture = Posture(); }));
    CHECK((placeOf("Hips") - hips).norm() < 1e-5);
}

TEST_CASE_METHOD(Corrector, "A retarget pose is in every frame, and a fist closes a hand that nothing drives",
                 "[motion][posture]")
{
    const std::string tip = hero.skeleton[nodeNamed(hero, "RightMiddle").extension->last].name;
    const double open = (placeOf(tip) - placeOf("RightHand")).norm();
    const double headAhead = (placeOf("Head", 0.8) - placeOf("Neck", 0.8)).z();

    posture().pose = withChange(hero, {}, restInCharacter(hero), Posing(hero).turn("Neck", Vec3::UnitX(), 30).pose);
    posture().hands = HandPose::Fist;

    CHECK((placeOf(tip) - placeOf("RightHand")).norm() < 0.7 * open);
    CHECK((placeOf("Head", 0.8) - placeOf("Neck", 0.8)).z() > headAhead + 0.03);
}

TEST_CASE_METHOD(Corrector, "A keyed correction holds at its key and fades out round it", "[motion][layer]")
{
    const Vec3 early = placeOf("LeftHand", 0.1, "Walk");
    const Vec3 near = placeOf("LeftHand", 0.5, "Walk");
    Posing posing(hero);
    posing.pose = poseAt(hero, firstClip(hero), 0.7);
    const Vec3 wanted = posing.placeOf("LeftHand") + Vec3(0.1, 0.3, 0.1);
    posing.reach("LeftArm", wanted);

    const std::string name = valueOf(keyCorrection(hero, {ClipIndex(), 0.7}, posing.pose));

    CHECK((placeOf("LeftHand", 0.7, name) - wanted).norm() < 1e-3);
    CHECK((placeOf("LeftHand", 0.1, name) - early).norm() < 1e-4);
    CHECK((placeOf("LeftHand", 0.5, name) - near).y() == Approx(0.17).margin(0.1));

    // Keying the same pose again must not add it twice.
    REQUIRE(keyCorrection(hero, {*findClip(hero, name), 0.7}, posing.pose));
    CHECK((placeOf("LeftHand", 0.7, name) - wanted).norm() < 1e-3);
    CHECK(keyTimesOf(*findRecipe(hero, name)) == std::vector{0.7});
}

TEST_CASE_METHOD(Corrector, "A correction at the end of a loop holds there, and fades across the seam alone",
                 "[motion][layer]")
{
    REQUIRE(editRecipe(hero, "stroll",
                       [](ClipRecipe& recipe) { recipe.edits = {.loopSeconds = 1, .layer = {.fadeSeconds = 0.3}}; }));
    const Vec3 middle = placeOf("LeftHand", 0.5);
    const ClipIndex clip = *findClip(hero, "stroll");
    const double end = hero.clips[clip].duration;
    Posing posing(hero);
    posing.pose = poseAt(hero, hero.clips[clip], end);
    const Vec3 wanted = posing.placeOf("Chest");

    REQUIRE(keyCorrection(hero, {clip, end}, posing.reach("LeftArm", wanted).pose));

    CHECK((placeOf("LeftHand", end) - wanted).norm() < 1e-3);
    CHECK((placeOf("LeftHand", 0.5) - middle).norm() < 1e-3);
    CHECK(findMadeClip(hero, "stroll")->report.skinInBody > 0.05);
    CHECK(findMadeClip(hero, "stroll")->penetrating.size() == 2);
}

TEST_CASE_METHOD(Corrector, "A source's corrected mapping is kept in the project that borrows from it", "[motion]")
{
    const Vec3 swung = placeOf("LeftHand");
    Character corrected = *performer;
    for (MappingNode& node : corrected.mapping.nodes)
        node.kind = node.kind == LimbKind::Arm ? LimbKind::Other : node.kind;
    corrected.mapping.origin = MappingOrigin::Edited;

    correctSource(hero, capture, projectOf(corrected), std::make_shared<const Character>(corrected));
    CHECK((placeOf("LeftHand") - swung).norm() > 0.1);

    forgetSourceCorrections(hero, capture);
    REQUIRE(readPerformers(hero, hero.sources));
    CHECK((placeOf("LeftHand") - swung).norm() < 1e-5);
}

TEST_CASE_METHOD(Corrector, "A body contact that the user draws holds, and is saved", "[motion][contacts]")
{
    const double apart = (placeOf("LeftHand") - placeOf("Head")).norm();
    const ClipIndex clip = *findClip(hero, "stroll");
    const Footfalls touch{"LeftArm", {{0, 0.9}}, Touch{.on = "Head"}};

    REQUIRE(correctFootfalls(hero, clip, touch));

    CHECK((placeOf("LeftHand") - placeOf("Head")).norm() < 0.5 * apart);
    CHECK(std::ranges::count(bodyContactsOf(hero, clip), touch) == 1);

    resetFootfalls(hero, clip);
    REQUIRE(correctFootfalls(hero, clip, {"LeftArm", {{0, 0.9}}, Touch{.on = "RightArm"}}));
    CHECK((placeOf("LeftHand") - placeOf("RightHand")).norm() < 0.3);
}

TEST_CASE("A hand that pulls draws the body after it, while the feet stay put", "[pose]")
{
    Character character = walker();
    const NodeId arm = nodeNamed(character, "LeftArm").id;
    const Vec3 goal(0.3, 1.0, 0.9);
    NodePosing& posing = findNode(character.mapping, arm)->posing;
    posing.goal = IkGoal{goal};
    REQUIRE(Poser(character).pose().handleOf(arm)->distanceLeft > 0.3);

    posing.pullsBody = true;
    const Posed posed = Poser(character).pose();

    CHECK((posed.handleOf(arm)->end - goal).norm() < 0.01);
    for (const BoneIndex ankle : anklesOf(character.mapping))
        CHECK((posed.bones[ankle].translation() - restInCharacter(character)[ankle].translation()).norm() < 2e-3);
}
