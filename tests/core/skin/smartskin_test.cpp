#include "core/ik/bone_edits.hpp"
#include "core/io/open_character.hpp"
#include "core/io/save_character.hpp"
#include "core/math/euler.hpp"
#include "core/pose/poser.hpp"
#include "core/rig/renumber.hpp"
#include "core/skin/channels.hpp"
#include "core/skin/follow_skin.hpp"
#include "core/skin/skin_edits.hpp"
#include "core/skin/smartskin.hpp"
#include "core/skin/smartskin_edits.hpp"
#include "core/skin/vertex_moves.hpp"
#include "core/skin/worked_skin.hpp"
#include "tests/core/skin/skin_shapes.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/mapped_figure.hpp"
#include "tests/support/scratch_folder.hpp"
#include "tests/support/update.hpp"

using namespace rigwright;
using namespace rigwright::test;
using Catch::Contains;

namespace {

Quat turnOf(const Vec3& degrees)
{
    return fromEulerDegrees(degrees, EulerOrder::YXZ);
}

/// The skinned arm, with a blend shape of its own and a smartskin on the elbow's Z.
struct Elbow {
    Elbow()
    {
        Geometry geometry = *arm.meshes[0].geometry;
        geometry.blendShapes.push_back({"Flex", {vertexAt(arm, arm.meshes[0], {0.2, 1.1, 0})}, {Vec3f::UnitY()}});
        arm.meshes[0].geometry = std::make_shared<const Geometry>(geometry);
        arm.skin = {};
        arm.sources = {};
        arm.cache.reset(); // It is its own source from here on.
        REQUIRE(addSmartskin(arm, lower, SmartDrive::Z));
    }

    Posed bend(double degrees)
    {
        REQUIRE(setTurnDegrees(arm, lower, {0, 0, degrees}));
        return Poser(arm).pose();
    }

    Vec3 shown(double degrees, VertexPlace place)
    {
        const Posed posed = bend(degrees);
        return ShownSkin(arm, posed)[place];
    }

    Status pull(double degrees, VertexPlace place, const Vec3& metres)
    {
        const Posed posed = bend(degrees);
        return moveVertices(arm, posed, 0, std::array{GrabbedVertex{place}}, metres).map([&] { update(arm); });
    }

    Character arm = skinnedArm();
    BoneIndex lower = boneNamed(arm, "Lower");
    BoneIndex hand = boneNamed(arm, "Hand");
    VertexPlace biceps{0, vertexAt(arm, arm.meshes[0], {0.5, 1.1, 0})};
    VertexPlace crease{0, vertexAt(arm, arm.meshes[0], {1, 1.1, 0})};
};

} // namespace

TEST_CASE("Keys on one angle ease from each to the next, and hold beyond the last", "[smartskin]")
{
    const Smartskin smartskin{.drive = SmartDrive::X, .keys = {{"a", turnOf({40, 0, 0})}, {"b", turnOf({160, 0, 0})}}};
    const auto weightsAt = [&](const Vec3& degrees) { return keyWeights(smartskin, turnOf(degrees)); };
    const auto are = [](double a, double b) {
        return Catch::Predicate<std::vector<double>>([a, b](const std::vector<double>& weights) {
            return std::abs(weights.at(0) - a) + std::abs(weights.at(1) - b) < 1e-9;
        });
    };
    CHECK_THAT(weightsAt({0, 0, 0}), are(0, 0));
    CHECK_THAT(weightsAt({-50, 0, 0}), are(0, 0));
    CHECK_THAT(weightsAt({10, 0, 0}), are(5.0 / 32, 0));
    CHECK_THAT(weightsAt({40, 30, -70}), are(1, 0));
    CHECK_THAT(weightsAt({100, 0, 0}), are(0.5, 0.5));
    CHECK_THAT(weightsAt({200, 0, 0}), are(0, 1));
}

TEST_CASE("Keys on the whole rotation are met exactly, and blend without a jump or a crease", "[smartskin]")
{
    const Smartskin smartskin{
        .keys = {{"a", turnOf({80, 0, 0})}, {"b", turnOf({0, 0, 70})}, {"c", turnOf({-30, 40, 0})}}};
    for (std::size_t key = 0; key < 3; ++key)
        CHECK(keyWeights(smartskin, smartskin.keys[key].rotation)[key] == Approx(1));
    CHECK_THAT(keyWeights(smartskin, Quat::Identity()),
               Catch::Matchers::Approx(std::vector{0.0, 0.0, 0.0}).margin(1e-9));

    const auto along = [&](int step) {
        return keyWeights(smartskin, smartskin.keys[0].rotation.slerp(step / 1000.0, smartskin.keys[1].rotation))[0];
    };
    double sharpest = 0;
    for (int step = 0; step <= 1000; ++step)
        sharpest = std::max(sharpest, std::abs(along(step - 1) - 2 * along(step) + along(step + 1)));
    CHECK(sharpest < 3e-5); // A crease would give about a thousandth.
}

TEST_CASE_METHOD(Elbow, "A vertex goes where it is put, and only as the bone turns", "[smartskin]")
{
    const Vec3 creased = shown(90, crease);
    REQUIRE(pull(90, biceps, {0, 0.2, 0}));
    REQUIRE(pull(90, crease, {0.03, 0.01, 0.02}));
    CHECK(arm.skin->smartskins[0].keys.size() == 1);
    CHECK((shown(90, crease) - creased - Vec3(0.03, 0.01, 0.02)).norm() < 1e-6);
    CHECK(shown(90, biceps).y() == Approx(1.3));
    CHECK(shown(45, biceps).y() == Approx(1.2));
    CHECK(shown(0, biceps).y() == Approx(1.1));
    CHECK_THAT(errorOf(pull(0, biceps, {0, 1, 0})), Contains("turn 'Lower' first"));
    CHECK(sourceBlendShapeGroups(arm)[0].weights.size() == 1); // Flex alone.
}

TEST_CASE_METHOD(Elbow, "A new key starts from the blend, and keys can be changed, moved and removed", "[smartskin]")
{
    REQUIRE(pull(90, biceps, {0, 0.2, 0}));
    REQUIRE(pull(45, biceps, {0, 0.05, 0}));
    CHECK(shown(45, biceps).y() == Approx(1.25));
    CHECK(shown(90, biceps).y() == Approx(1.3));

    REQUIRE(goToKey(arm, 0, 1));
    CHECK(keyAtPose(arm, Poser(arm).pose(), 0) == 1U);
    Posed posed = bend(90);
    CHECK_THAT(errorOf(moveKeyToPose(arm, posed, 0, 1)), Contains("same angle"));
    CHECK_THAT(errorOf(setSmartDrive(arm, 0, SmartDrive::X)), Contains("rest pose"));
    posed = bend(20);
    REQUIRE(moveKeyToPose(arm, posed, 0, 1));
    update(arm);
    CHECK(shown(20, biceps).y() == Approx(1.25));
    REQUIRE(removeKey(arm, 0, 0));
    update(arm);
    CHECK(shown(90, biceps).y() == Approx(1.25));
    REQUIRE(removeSmartskin(arm, 0));
    update(arm);
    CHECK(arm.meshes[0].geometry->blendShapes.size() == 1);
}

TEST_CASE_METHOD(Elbow, "Other bones and blend shapes are keyed too", "[smartskin]")
{
    Posed posed = bend(90);
    REQUIRE(moveOtherBone(arm, posed, 0, hand, Affine(Eigen::Translation3d(0, 0, 0.4))));
    REQUIRE(setShapeCorrection(arm, posed, 0, {"tube", "Flex", 0.8}));
    CHECK_FALSE(moveOtherBone(arm, posed, 0, lower, Affine::Identity()));

    CHECK(bend(90).bones[hand].translation().isApprox(Vec3(1, 2, 0.4)));
    posed = bend(45);
    CHECK(posed.bones[hand].translation().z() == Approx(0.2));
    CHECK(posed.blendShapeWeights[0][0] == Approx(0.4));

    Skeleton handless = arm.skeleton;
    handless.resize(2);
    CHECK_THAT(messagesOf(replaceSkeleton(arm, handless, matchByName(arm.skeleton, handless))),
               Contains("smartskin key 'Lower key 1' no longer moves it"));
    CHECK(arm.skin->smartskins[0].keys[0].bones.empty());
}

TEST_CASE_METHOD(Elbow, "An exported clip shows what smartskin showed", "[smartskin]")
{
    REQUIRE(pull(90, biceps, {0, 0.2, 0}));
    const Posed bent = bend(90);
    REQUIRE(moveOtherBone(arm, bent, 0, hand, Affine(Eigen::Translation3d(0, 0, 0.4))));
    REQUIRE(setShapeCorrection(arm, bent, 0, {"tube", "Flex", 0.8}));
    const KeyedTrack track{
        .rotation = {.times = {0, 1}, .values = {Quatf::Identity(), turnOf({0, 0, 90}).cast<float>()}}};
    arm.clips.add({"Bend", 1, std::make_shared<const Motion>(KeyedMotion{{track}}), {lower}});
    const ScratchFolder folder;
    valueOf(saveCharacter(arm, folder / "arm.glb"));
    const Character exported = valueOf(readCharacter(folder / "arm.glb")).character;

    const PoseRequest request{.clip = ClipTime{ClipIndex(), GENERATE(0.0, 0.3, 1.0)}, .testPose = false};
    const ShownSkin ours(arm, Poser(arm).pose(request));
    const ShownSkin theirs(exported, Poser(exported).pose(request));
    for (const double x : {0.2, 0.5, 1.0, 3.0}) {
        const Vec3 resting(x, 1.1, 0);
        CHECK((ours[{0, vertexAt(arm, arm.meshes[0], resting)}] -
               theirs[{0, vertexAt(exported, exported.meshes[0], resting)}])
                  .norm() < 1e-4);
    }
}

TEST_CASE_METHOD(Elbow, "A smartskin outlasts the removal of its mesh's own blend shapes", "[smartskin]")
{
    REQUIRE(pull(90, biceps, {0, 0.2, 0}));
    REQUIRE(removeBlendShapeGroup(arm, "tube"));
    arm = withKeptChannels(arm);
    CHECK(arm.meshes[0].geometry->blendShapes.size() == 1);
    CHECK(shown(90, biceps).y() == Approx(1.3));
}

TEST_CASE("A mirrored bone's twin gets the mirror image of its smartskin", "[smartskin]")
{
    Character pair;
    const BoneIndex left = pair.skeleton.add(makeBone("Left", std::nullopt, {Vec3(1, 1, 0)}));
    const BoneIndex right = pair.skeleton.add(makeBone("Right", std::nullopt, {Vec3(-1, 1, 0)}));
    pair.boneSettings.resize(2);
    addObj(pair, "tube", tubeObj(-1, 1));
    SmartKey key{"bulge", turnOf({0, 0, 60})};
    setMoves(key, "tube", std::array{VertexMove{{0.5, 1.1, 0}, {0.1, 0.2, 0}}});
    pair.skin.edit().smartskins.push_back({left, SmartDrive::Z, {key}});

    const Affine reflection(Eigen::Scaling(-1.0, 1.0, 1.0));
    BoneMirror mirror{{{left, right, {reflection, rotationAbout(Vec3::UnitX(), std::numbers::pi)}}}, {}, reflection};
    mirror.twins.add(right);
    mirror.twins.add(left);
    mirrorSmartskins(pair, mirror);
    update(pair);

    REQUIRE(setTurnDegrees(pair, right, {0, 0, -60}));
    const VertexPlace image{0, vertexAt(pair, pair.meshes[0], {-0.5, 1.1, 0})};
    CHECK(ShownSkin(pair, Poser(pair).pose())[image].isApprox(Vec3(-0.6, 1.3, 0), 1e-6));
}
