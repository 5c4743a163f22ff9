#include "core/constraints/clearance.hpp"
#include "core/pose/plain_rig.hpp"
#include "tests/core/constraints/constraint_rig.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/mapped_figure.hpp"

using namespace rigwright;
using namespace rigwright::test;
using enum ConstraintType;

namespace {

ConstraintIndex addSpring(ConstraintRig& rig, ConstraintType type, std::string_view bone, const SpringSettings& spring)
{
    const ConstraintIndex index = rig.add(type, bone);
    rig.change(index, [&](Constraint& c) { c.spring = spring; });
    return index;
}

/// "A" is shaken from side to side, "B" swings from it, and "Other" jiggles after "End".
ClipIndex shake(ConstraintRig& rig, double seconds)
{
    const ClipIndex clip = rig.emptyClip(seconds);
    const BoneOrNull hand = rig.null(Vec3::Zero());
    for (int key = 0; key <= 4; ++key)
        rig.key(hand, {clip, seconds * key / 4}, {Vec3(key % 2, 0, 0)});
    rig.add(TranslateTo, "A", hand);
    addSpring(rig, Dynamic, "B", {.stiffness = 40, .damping = 4, .collides = false});
    rig.add(BoneToSpring, "Other", rig.named("End"));
    return clip;
}

/// The times at which `height` falls through zero, at 240 frames a second.
std::vector<double> fallsThroughZero(double seconds, const std::function<double(double)>& height)
{
    std::vector<double> times;
    double before = height(0);
    for (int frame = 1; frame <= seconds * 240; ++frame) {
        const double now = height(frame / 240.0);
        if (before > 0 && now <= 0)
            times.push_back(frame / 240.0);
        before = now;
    }
    return times;
}

} // namespace

TEST_CASE("Dynamic hangs where stiffness balances gravity", "[constraints][simulation]")
{
    ConstraintRig rig(GENERATE(Disguise::None, Disguise::Turned, Disguise::Mirrored));
    // tan(sag) = gravity / (stiffness × length) = 3/4.
    const ConstraintIndex swing = addSpring(rig, Dynamic, "B", {.stiffness = 12, .gravity = 9, .collides = false});
    CHECK(isNear(rig.at("B"), {0, 0, 1}));
    CHECK(isNear(rig.at("C"), {0, -0.6, 1.8}));
    CHECK(isNear(rig.at("End"), {0, -1.2, 2.6}));

    rig.change(swing, [](Constraint& c) { c.spring.stiffness = 0, c.weight = 1.0 / 3; });
    CHECK(isNear(rig.at("C"), {0, -0.5, 1 + std::numbers::sqrt3 / 2}, 2e-3));

    rig.change(swing, [](Constraint& c) { c.weight = 1; });
    rig.attach("B");
    CHECK(isNear(rig.at("End"), {0, -3, 0}, 0.02));
}

TEST_CASE("Dynamic swings with a pendulum's period, on poses that are given as they come", "[constraints][simulation]")
{
    ConstraintRig rig;
    addSpring(rig, Dynamic, "A", {.stiffness = 0, .damping = 0, .collides = false});
    Poser poser(rig.character);
    const auto falls = fallsThroughZero(6, [&](double seconds) {
        Pose pose = restPose(rig.character.skeleton);
        pose[rig.bone("A")].translation.x() = 0.05 * std::min(seconds * 5, 1.0);
        const ModelPose bones = poser.pose({.given = GivenPose{pose, {}, seconds}}).bones;
        return bones[rig.bone("B")].translation().x() - bones[rig.bone("A")].translation().x();
    });
    REQUIRE(falls.size() >= 2);
    CHECK(falls.back() - falls[falls.size() - 2] == Approx(2 * std::numbers::pi * std::sqrt(1 / 9.81)).margin(0.02));

    const Posed still = poser.pose({.given = GivenPose{restPose(rig.character.skeleton)}});
    CHECK(isNear(still.bones[rig.bone("B")].translation(), {0, 0, 1}));
}

TEST_CASE("Dynamic stays clear of the body's shapes", "[constraints][simulation]")
{
    ConstraintRig rig;
    for (BoneSettings& settings : rig.character.boneSettings)
        settings.physics = BonePhysics{.physicalized = false};
    // A table, with its top at y = -0.7.
    rig.character.boneSettings[rig.bone("Other")].physics =
        BonePhysics{.shape = {ShapeType::Box, {9, 1, 9}, {-5, -1.7, 0}}};
    const ConstraintIndex swing = addSpring(rig, Dynamic, "B", {.stiffness = 0, .clearance = 0.1});
    CHECK(isNear(rig.at("C"), {0, -0.6, 1.8}, 1e-3));
    CHECK(isNear(rig.at("End"), {0, -0.6, 2.8}, 1e-3));
    rig.change(swing, [](Constraint& c) { c.spring.collides = false; });
    CHECK(rig.at("End").y() < -1.9);
}

TEST_CASE("A point's clearance is its distance from each kind of shape", "[constraints][simulation]")
{
    const auto measure = [](ShapeType type, const Vec3& point) {
        const Clearance clearance = clearanceFrom({type, {1, 1, type == ShapeType::Sphere ? 1.0 : 2.0}}, point);
        return Vec3(clearance.outwards * clearance.metres);
    };
    CHECK(isNear(measure(ShapeType::Box, {-4, 0, 6}), {-3, 0, 4}));
    CHECK(isNear(measure(ShapeType::Box, {0, -0.75, 1}), {0, 0.25, 0}));
    CHECK(isNear(measure(ShapeType::Cylinder, {3, 4, -3}), {2.4, 3.2, -1}));
    CHECK(isNear(measure(ShapeType::Capsule, {0, 3, 5}), {0, 2.4, 3.2}));
    CHECK(isNear(measure(ShapeType::Sphere, {0.5, 0, 0}), {-0.5, 0, 0}));
}

TEST_CASE("Bone To Spring spans two points", "[constraints][simulation]")
{
    ConstraintRig rig;
    const ConstraintIndex spring = rig.add(BoneToSpring, "A", rig.null({1, 5, 0}), rig.null({1, 2, 0}));
    CHECK(isNear(rig.at("A"), {1, 2, 0}));
    CHECK(isNear(rig.at("B"), {1, 5, 0}));
    CHECK(isNear(rig.at("C"), {1, 6, 0}));
    CHECK(isNear(rig.matrix("A").linear().colwise().norm().transpose(), {1, 1, 3}));
    rig.change(spring, [](Constraint& c) { c.spring.stretches = false; });
    CHECK(isNear(rig.at("B"), {1, 3, 0}));
}

TEST_CASE("Bone To Spring's free mass sags and rings as a spring does", "[constraints][simulation]")
{
    ConstraintRig rig;
    const BoneOrNull point = rig.null({0, 0, 1});
    rig.change(rig.add(BoneToSpring, "A", point),
               [](Constraint& c) { c.spring = {.stiffness = 100, .damping = 0, .gravity = 10}; });
    CHECK(isNear(rig.at("B"), {0, -0.1, 1})); // gravity / stiffness

    const ClipIndex clip = rig.emptyClip(3);
    rig.key(point, {clip, 0}, {{0, 0, 1}});
    rig.key(point, {clip, 0.1}, {{0, 0.6, 1}});
    Poser poser(rig.character);
    const auto falls = fallsThroughZero(3, [&](double seconds) {
        return poser.pose({.clip = ClipTime{clip, seconds}}).bones[rig.bone("B")].translation().y() - 0.5;
    });
    REQUIRE(falls.size() >= 4);
    CHECK((falls[3] - falls[0]) / 3 == Approx(2 * std::numbers::pi / 10).margin(0.005));
}

TEST_CASE("Playing, scrubbing and export give the same frames", "[constraints][simulation]")
{
    ConstraintRig rig;
    const ClipIndex clip = shake(rig, 2);
    const BoneIndex end = rig.bone("End");
    const BoneIndex jiggled = rig.bone("OtherEnd");
    Poser playing(rig.character);
    std::vector<ModelPose> frames;
    for (int frame = 0; frame <= 180; ++frame)
        frames.push_back(playing.pose({.clip = ClipTime{clip, frame / 90.0}}).bones);
    CHECK(std::abs(frames[60][end].translation().x() - frames[60][rig.bone("A")].translation().x()) > 0.1);

    Poser scrubbing(rig.character);
    const PlainRig plain = valueOf(makePlainRig(rig.character));
    Clip exported{"", 2, std::make_shared<const Motion>(plain.clips.front().motion)};
    for (const BoneIndex bone : plain.skeleton.indices())
        exported.trackBones.emplace_back(bone);
    for (const int frame : {171, 3, 96, 95, 180, 0, 44, 45}) {
        CAPTURE(frame);
        const ModelPose scrubbed = scrubbing.pose({.clip = ClipTime{clip, frame / 90.0}}).bones;
        const ModelPose baked = toModel(plain.skeleton, sampleClip(plain.skeleton, exported, frame / 90.0));
        for (const BoneIndex bone : {end, jiggled}) {
            CHECK(scrubbed[bone].matrix() == frames[frame][bone].matrix());
            if (frame % 3 == 0)
                CHECK(isNear(baked[bone].translation(), frames[frame][bone].translation()));
        }
    }
}

TEST_CASE("What swings in a looping clip ends as it starts", "[constraints][simulation]")
{
    ConstraintRig rig;
    const ClipIndex clip = shake(rig, 2);
    CHECK(std::abs(rig.atTime("End", {clip, 0}).x()) > 0.05);
    CHECK(isNear(rig.atTime("End", {clip, 0}), rig.atTime("End", {clip, 2}), 5e-3));
}

TEST_CASE("A leap far into a long clip gives one answer, with no seam between its stretches",
          "[constraints][simulation]")
{
    ConstraintRig rig;
    const ClipIndex clip = shake(rig, 1e6);
    Poser poser(rig.character);
    const auto endAt = [&](double seconds) {
        return Vec3(poser.pose({.clip = ClipTime{clip, seconds}}).bones[rig.bone("End")].translation());
    };
    const Vec3 far = endAt(840'001);
    CHECK(isNear(endAt(119.999), endAt(120.001)));
    CHECK(endAt(840'001) == far);
}
