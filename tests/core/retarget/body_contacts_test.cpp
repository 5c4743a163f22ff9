#include "core/character/skinning.hpp"
#include "core/math/swing_twist.hpp"
#include "tests/core/retarget/performers.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/disturb.hpp"
#include "tests/support/mapped_figure.hpp"

using namespace rigwright;
using namespace rigwright::test;

namespace {

const RetargetOptions bonesOnly{.bodyContacts = false};

/// The posed vertices that this bone, or any under it, moves most.
std::vector<Vec3> skinUnder(const Character& character, const ModelPose& pose, std::string_view top)
{
    std::vector<Vec3> points;
    for (const Mesh& mesh : character.meshes) {
        const std::vector<Vec3> all = skinnedPositions(mesh, pose, characterFromSource(character.space));
        for (std::size_t i = 0; i < all.size(); ++i)
            if (descendsFrom(character.skeleton, *mesh.joints[mesh.geometry->influencesOf(i)[0].joint].bone,
                             boneNamed(character, top)))
                points.push_back(all[i]);
    }
    return points;
}

double lowestUnder(const Character& character, const ModelPose& pose, std::string_view top)
{
    return std::ranges::min(skinUnder(character, pose, top), {}, [](const Vec3& point) { return point.y(); }).y();
}

double gapBetween(const Character& character, const ModelPose& pose, std::string_view one, std::string_view other)
{
    double gap = 1e9;
    const std::vector<Vec3> others = skinUnder(character, pose, other);
    for (const Vec3& a : skinUnder(character, pose, one))
        for (const Vec3& b : others)
            gap = std::min(gap, (a - b).norm());
    return gap;
}

/// Tips the whole body forwards, with its arms straight down, until its hands are as low as its toes.
Clip plank()
{
    Posing best(walker());
    for (int degrees = 50; degrees < 85; ++degrees) {
        best = Posing(walker());
        best.turn("Hips", Vec3::UnitX(), degrees);
        for (const std::string side : {"Left", "Right"})
            best.point(side + "UpperArm", side + "Hand", -Vec3::UnitY());
        if (lowestUnder(walker(), best.pose, "LeftHand") < lowestUnder(walker(), best.pose, "LeftFoot"))
            break;
    }
    return best.move({0, -lowestUnder(walker(), best.pose, "Hips"), 0}).held();
}

/// Moves the left hand from 30 cm away towards a point, until it meets the skin under this bone.
Posing reaching(const Vec3& point, const Vec3& from, std::string_view bone)
{
    Posing posing(walker());
    for (int centimetres = 30; centimetres > 0; --centimetres)
        if (gapBetween(walker(), posing.reach("LeftArm", point + from * centimetres / 100).pose, "LeftHand", bone) <
            0.012)
            break;
    return posing;
}

ModelPose played(const Clip& clip, const Character& target, const RetargetOptions& options = {})
{
    return poseAt(target, valueOf(retargetClip(walker(), clip, target, options)).clip, 0.5);
}

} // namespace

TEST_CASE("Hands and feet that bear the body are on the ground, however long the arms", "[retarget][body]")
{
    const double scale = GENERATE(0.8, 1.25);
    const Character target = resized(walker(), {"LeftUpperArm", "RightUpperArm"}, scale);
    const Clip clip = plank();
    REQUIRE(std::abs(lowestUnder(target, played(clip, target, bonesOnly), "LeftHand")) > 0.1);

    const ModelPose pose = played(clip, target);

    for (const char* end : {"LeftHand", "RightHand", "LeftFoot"})
        CHECK(lowestUnder(target, pose, end) == Approx(0).margin(0.025));
}

TEST_CASE("A big head that lies down is not under the ground, and the report says so", "[retarget][body]")
{
    Posing lying(walker());
    lying.turn("Hips", Vec3::UnitX(), -90);
    const Clip clip = lying.move({0, -lowestUnder(walker(), lying.pose, "Hips"), 0}).held();
    const Character target = resized(walker(), {"Head"}, 2.5);

    const Retargeted plain = valueOf(retargetClip(walker(), clip, target, bonesOnly));
    const Retargeted fitted = valueOf(retargetClip(walker(), clip, target));

    const double depth = -lowestUnder(target, poseAt(target, plain.clip, 0.5), "Hips");
    CHECK(depth > 0.08);
    CHECK(plain.report.skinInGround == Approx(depth).margin(0.01));
    CHECK(lowestUnder(target, poseAt(target, fitted.clip, 0.5), "Hips") == Approx(0).margin(0.02));
    CHECK(fitted.report.skinInGround < 0.02);
}

TEST_CASE("A hand on the head stays on a head of another size, also in a mirror", "[retarget][body]")
{
    const double scale = GENERATE(0.5, 1.8);
    const bool mirror = GENERATE(false, true);
    const char* hand = mirror ? "RightHand" : "LeftHand";
    const Vec3 head = restInCharacter(walker())[boneNamed(walker(), "Head")].translation();
    const Clip clip = reaching(head, Vec3(1, -0.2, 0.2), "Head").held();
    const Character target = resized(walker(), {"Head"}, scale);
    const Retargeted plain = valueOf(retargetClip(walker(), clip, target, {.mirror = mirror, .bodyContacts = false}));
    REQUIRE(plain.report.skinInBody + gapBetween(target, poseAt(target, plain.clip, 0.5), hand, "Head") > 0.04);

    const Retargeted fitted = valueOf(retargetClip(walker(), clip, target, {.mirror = mirror}));

    CHECK(gapBetween(target, poseAt(target, fitted.clip, 0.5), hand, "Head") < 0.03);
    CHECK(fitted.report.skinInBody < 0.03);
    const BodyContact touch{mirror ? "RightArm" : "LeftArm", {.on = "Head"}, {{0, 1}}};
    CHECK(std::ranges::count(fitted.bodyContacts, touch) == 1);
}

TEST_CASE("A push-up with no skin and its feet at the origin is not stood up", "[retarget][body]")
{
    Character capture = walker();
    capture.meshes.clear();
    Posing posing(capture);
    posing.pose = poseAt(capture, plank(), 0);
    const Clip clip = posing.move({0, 0, -posing.placeOf("LeftFoot").z()}).held();
    CHECK(valueOf(retargetClip(capture, clip, resized(walker(), {"Head"}, 1.1))).stage.linear().isIdentity(1e-9));
}

TEST_CASE("A contact that the user takes away no longer holds", "[retarget][body]")
{
    const Character target = resized(walker(), {"LeftUpperArm", "RightUpperArm"}, 0.7);
    const ModelPose pose = played(plank(), target, {.touches = {{"LeftArm"}, {"RightArm"}}});
    CHECK(lowestUnder(target, pose, "LeftHand") > 0.1);
}

TEST_CASE("Hands that meet still meet between wider shoulders", "[retarget][body]")
{
    Posing clap(walker());
    for (int centimetres = 20; gapBetween(walker(), clap.pose, "LeftHand", "RightHand") > 0.01 && centimetres > 0;
         --centimetres)
        clap.reach("LeftArm", {centimetres / 100.0, 1.3, 0.35}).reach("RightArm", {-centimetres / 100.0, 1.3, 0.35});
    Character target = walker();
    for (const char* arm : {"LeftUpperArm", "RightUpperArm"})
        target.skeleton[boneNamed(target, arm)].parentFromBone.translation *= 1.6;
    REQUIRE(gapBetween(target, played(clap.held(), target, bonesOnly), "LeftHand", "RightHand") > 0.1);

    CHECK(gapBetween(target, played(clap.held(), target), "LeftHand", "RightHand") < 0.02);
}

TEST_CASE("A stout walker's arms swing clear of it, smoothly, and its feet stay planted", "[retarget][body]")
{
    const Character target = stout(walker());
    const Retargeted plain =
        valueOf(retargetClip(walker(), firstClip(walker()), target, {.lockFeet = true, .bodyContacts = false}));
    const Retargeted fitted = valueOf(retargetClip(walker(), firstClip(walker()), target, {.lockFeet = true}));
    const auto hardestJerk = [&](const Clip& clip) {
        const auto hand = [&](int frame) -> Vec3 {
            return poseAt(target, clip, frame / 30.0)[boneNamed(target, "LeftHand")].translation();
        };
        double hardest = 0;
        for (int frame = 1; frame < 31; ++frame)
            hardest = std::max(hardest, (hand(frame - 1) - 2 * hand(frame) + hand(frame + 1)).norm());
        return hardest;
    };

    CHECK(plain.report.skinInBody > 0.06);
    CHECK(fitted.report.skinInBody < 0.025);
    CHECK(fitted.report.worstSlide < 1e-3);
    CHECK(hardestJerk(fitted.clip) < 2 * hardestJerk(plain.clip));
    CHECK(degreesApart(poseAt(target, fitted.clip, 0), poseAt(target, fitted.clip, fitted.clip.duration)) < 0.5);
}

TEST_CASE("On its own body a clip is left as it is by default", "[retarget][body]")
{
    const Clip clip = GENERATE(plank(), firstClip(walker()));
    CHECK(furthestApart(played(clip, walker()), poseAt(walker(), clip, 0.5)) < 1e-4);
}
