#include "core/ik/pose_rig.hpp"
#include "core/mapping/detect/auto_map.hpp"
#include "core/math/swing_twist.hpp"
#include "core/project/validate.hpp"
#include "tests/core/retarget/performers.hpp"
#include "tests/support/bodies.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/disturb.hpp"
#include "tests/support/mapped_figure.hpp"
#include "tests/support/random.hpp"

using namespace rigwright;
using namespace rigwright::test;
using Catch::Contains;

namespace {

const RetargetOptions bonesAlone{.lockFeet = false, .bodyContacts = false};

Clip walkOn(const Character& target, const RetargetOptions& options = {})
{
    return valueOf(retargetClip(walker(), firstClip(walker()), target, options)).clip;
}

std::string driverOf(const std::vector<LimbPair>& pairs, std::string_view limb)
{
    const auto pair = std::ranges::find(pairs, limb, &LimbPair::target);
    REQUIRE(pair != pairs.end());
    return pair->source;
}

Vec3 chordOf(const std::vector<Vec3>& points)
{
    return points.back() - points.front();
}

Vec3 planeOf(const std::vector<Vec3>& points)
{
    return (points[1] - points[0]).cross(points[2] - points[1]);
}

Vec3 reflect(const Vec3& point)
{
    return {-point.x(), point.y(), point.z()};
}

/// A clip that holds the rest pose with one bone turned in character space.
Clip holding(const Character& character, std::string_view bone, const Vec3& axis, double degrees)
{
    return clipThrough(character, {restPose(bent(character, bone, axis, degrees).skeleton)});
}

} // namespace

TEST_CASE("Any clip comes back on its own skeleton within a tenth of a millimetre", "[retarget][property]")
{
    const auto seed = GENERATE(range(0U, 12U));
    CAPTURE(seed);
    std::mt19937 random(seed);
    const std::array names{"game mannequin", "split hips", "stag", "snake", "blocks"};
    const Character figure = seed < names.size() ? mappedBody(names[seed]) : mappedFigure(seed);
    std::vector<Pose> poses(3, restPose(figure.skeleton));
    for (Pose& pose : poses)
        for (Transform& bone : pose) {
            bone.rotation *= fromRotationVector(0.7 * randomVector(random));
            bone.translation += 0.02 * randomVector(random);
            bone.scale *= randomBetween(random, 0.95, 1.05);
        }
    const Clip clip = clipThrough(figure, poses);

    const Retargeted result = valueOf(retargetClip(figure, clip, figure));

    CHECK(result.ownSkeleton);
    for (const double seconds : {0.0, 0.123, 0.5, 0.777, 1.0}) {
        CHECK(furthestApart(poseAt(figure, result.clip, seconds), poseAt(figure, clip, seconds)) < 1e-4);
        CHECK(degreesApart(poseAt(figure, result.clip, seconds), poseAt(figure, clip, seconds)) < 0.01);
    }
}

TEST_CASE("Limbs point and bend as the source's do, whatever the rig and its rest pose", "[retarget]")
{
    const std::string name = GENERATE("human", "game mannequin", "split hips", "flat deform bones", "dancer", "chibi");
    CAPTURE(name);
    std::mt19937 random(1);
    Character target = turned(renamed(bodyNamed(name).character, random), randomRotation(random), 100);
    autoMap(target);
    const Clip clip = walkOn(target, bonesAlone);

    for (const double seconds : {0.0, 0.3, 0.8})
        for (const char* limb : {"LeftArm", "RightArm", "LeftLeg", "RightLeg"}) {
            CAPTURE(seconds, limb);
            const auto wanted = limbPoints(walker(), poseAt(walker(), firstClip(walker()), seconds), limb);
            const auto found = limbPoints(target, poseAt(target, clip, seconds), limb);
            CHECK(toDegrees(angleBetween(chordOf(found), chordOf(wanted))) < 0.5);
            CHECK(toDegrees(angleBetween(planeOf(found), planeOf(wanted))) < 3);
            CHECK(ChainShape(found).length() ==
                  Approx(ChainShape(limbPoints(target, restInCharacter(target), limb)).length()).epsilon(1e-4));
        }
}

TEST_CASE("Every body takes a person's and a dog's walk without a bone changing length", "[retarget]")
{
    for (Body& body : allBodies()) {
        CAPTURE(body.name);
        Character& target = body.character;
        autoMap(target);
        const PoseRig rig(target);
        for (const Character* source : {&walker(), &dog()}) {
            const Clip clip = valueOf(retargetClip(*source, firstClip(*source), target)).clip;
            const ModelPose pose = poseAt(target, clip, 0.4);
            double stretch = 0;
            for (const BoneIndex bone :
                 rig.carriedBy(findPelvis(target.mapping)->extension->first) | std::views::drop(1)) {
                const auto length = [&](const ModelPose& in) {
                    return (in[bone].translation() - in[*rig.carrierOf(bone)].translation()).norm();
                };
                stretch += std::abs(length(pose) - length(rig.rest()));
            }
            CHECK(stretch < 0.005);
            Character played = target;
            played.clips.add(clip);
            CHECK(errorOf(checkIntegrity(played)) == "no error");
        }
    }
}

TEST_CASE("A spine of any number of bones bends as far as the source's", "[retarget]")
{
    const Character source = mappedFigure();
    const Character& target = walker();
    const Clip clip =
        valueOf(retargetClip(source, holding(source, "Chest", Vec3::UnitX(), 40), target, bonesAlone)).clip;

    const PoseRig rig(target);
    const ModelPose pose = poseAt(target, clip, 0);
    const auto bendAt = [&](BoneIndex bone) { return toDegrees(toRotationVector(rig.turnOf(pose, bone)).x()); };
    const auto spine = bonesOf(target.skeleton, nodeNamed(target, "Spine").extension);
    REQUIRE(spine.size() > 2);
    CHECK(bendAt(spine.front()) == Approx(0).margin(0.01));
    CHECK(bendAt(spine[spine.size() - 2]) > 5);
    CHECK(bendAt(spine[spine.size() - 2]) < 35);
    CHECK(bendAt(spine.back()) == Approx(40).margin(0.01));
    CHECK(bendAt(nodeNamed(target, "Head").extension->last) == Approx(40).margin(0.01));
}

TEST_CASE("A finger drives the same finger, and no other", "[retarget]")
{
    const Character source = mappedBody("game mannequin");
    const Character& target = walker();
    const Pose open = sampleClip(target.skeleton, valueOf(retargetClip(source, Posing(source).held(), target)).clip, 0);
    const auto curls = [&](const Clip& clip, const char* finger) {
        const Chain chain = *nodeNamed(target, finger).extension;
        const Pose pose = sampleClip(target.skeleton, clip, 0);
        double sum = 0;
        for (const BoneIndex bone : bonesOf(target.skeleton, chain))
            sum += pose[bone].rotation.angularDistance(open[bone].rotation);
        return toDegrees(sum);
    };
    const std::string ring = source.skeleton[nodeNamed(source, "LeftRing").extension->last].name;

    const Clip clip = valueOf(retargetClip(source, holding(source, ring, Vec3::UnitZ(), -50), target)).clip;

    CHECK(curls(clip, "LeftRing") == Approx(50).margin(0.1));
    for (const char* other : {"LeftThumb", "LeftIndex", "LeftMiddle", "RightRing"})
        CHECK(curls(clip, other) == Approx(0).margin(0.1));
}

TEST_CASE("A tail that is lifted level does not lift one that rests level", "[retarget]")
{
    const Character level = mappedBody("fish");
    const Character drooping = bent(level, "tail1", Vec3::UnitX(), -40);
    const auto elevation = [](const Character& character, const ModelPose& pose) {
        return toDegrees(std::asin(chordOf(limbPoints(character, pose, "Tail")).normalized().y()));
    };
    const auto onLevel = [&](double lift) {
        const Clip clip = holding(drooping, "tail1", Vec3::UnitX(), lift);
        return elevation(level, poseAt(level, valueOf(retargetClip(drooping, clip, level)).clip, 0));
    };
    const double atRest = elevation(level, restInCharacter(level));

    CHECK(onLevel(40) == Approx(atRest).margin(1));
    CHECK(onLevel(65) == Approx(atRest + 25).margin(1));
    CHECK(onLevel(-20) == Approx(atRest - 20).margin(1));
}

TEST_CASE("Limbs pair by kind, side and place", "[retarget][pairing]")
{
    const auto onFourArms = pairLimbs(walker(), mappedBody("four arms"));
    CHECK(std::ranges::count(onFourArms, "LeftArm", &LimbPair::source) == 2);
    CHECK(std::ranges::count(onFourArms, "RightArm", &LimbPair::source) == 2);

    const auto onStag = pairLimbs(dog(), mappedBody("stag"));
    for (const LimbPair& pair : onStag)
        CHECK(pair.source == pair.target);

    const auto onPerson = pairLimbs(dog(), walker());
    CHECK(driverOf(onPerson, "LeftLeg") == "LeftHindLeg");
    CHECK(driverOf(onPerson, "LeftArm").empty());
    CHECK(driverOf(pairLimbs(dog(), walker(), {{"LeftArm", "LeftFrontLeg"}}), "LeftArm") == "LeftFrontLeg");
    CHECK(possibleDrivers(dog(), walker(), "Spine") == std::vector<std::string>{"Spine"});
}

TEST_CASE("An unpaired limb keeps its rest pose, and one from the other side is mirrored", "[retarget][pairing]")
{
    const Character target = mappedBody("angel");
    const Retargeted result = valueOf(retargetClip(
        walker(), firstClip(walker()), target, {.pairs = {{"LeftArm", "RightArm"}, {"Head", ""}, {"Fin", "LeftArm"}}}));

    const Pose local = sampleClip(target.skeleton, result.clip, 0.2);
    for (const char* limb : {"LeftWing", "Head"})
        for (const BoneIndex bone : bonesOf(target.skeleton, nodeNamed(target, limb).extension))
            CHECK(local[bone].rotation.angularDistance(target.skeleton[bone].parentFromBone.rotation) < 1e-5);

    const ModelPose pose = poseAt(target, result.clip, 0.2);
    const Quat chest = PoseRig(target).turnOf(pose, nodeNamed(target, "Spine").extension->last).conjugate();
    const Vec3 left = chest * chordOf(limbPoints(target, pose, "LeftArm"));
    CHECK((reflect(left) - chest * chordOf(limbPoints(target, pose, "RightArm"))).norm() < 1e-4);
    CHECK_THAT(messagesOf(result.warnings), Contains("limb 'Fin'"));
}

TEST_CASE("A mirrored clip is the clip's mirror image", "[retarget]")
{
    const Character target = mappedBody("game mannequin");
    const ModelPose plain = poseAt(target, walkOn(target), 8.0 / 30);
    const ModelPose mirrored = poseAt(target, walkOn(target, {.mirror = true}), 8.0 / 30);

    CHECK(furthestApart(plain, mirrored) > 0.1);
    for (const BoneIndex bone : target.skeleton.indices())
        if (const std::string name = target.skeleton[bone].name; name.ends_with("_l")) {
            CAPTURE(name);
            const BoneIndex twin = boneNamed(target, name.substr(0, name.size() - 1) + "r");
            CHECK((reflect(plain[bone].translation()) - mirrored[twin].translation()).norm() < 1e-3);
        }
}

TEST_CASE("Shared rotations allow for arms out against arms down", "[retarget]")
{
    const Character source = mappedFigure(3);
    Character target = bent(bent(source, "Arm_L", Vec3::UnitZ(), -70), "Arm_R", Vec3::UnitZ(), 70);
    if (GENERATE(false, true)) { // As in BVH, where the axes stay as they are and the offsets hold the pose.
        const ModelPose axes = restInCharacter(source);
        ModelPose down = restInCharacter(target);
        for (const BoneIndex bone : down.indices())
            down[bone].linear() = axes[bone].linear();
        target = savedIn(target, toLocal(target.skeleton, down, characterFromSource(target.space)));
    }
    const Clip clip = holding(source, "Forearm_L", Vec3::UnitY(), -60);
    const RetargetOptions sharing{.method = RetargetMethod::ShareRotations};

    const Clip shared = valueOf(retargetClip(source, clip, target, sharing)).clip;
    const Clip mirrored = valueOf(retargetClip(source, clip, target, {.method = sharing.method, .mirror = true})).clip;

    CHECK(furthestApart(poseAt(target, shared, 0), poseAt(source, clip, 0)) < 1e-4);
    CHECK((reflect(poseAt(target, mirrored, 0)[boneNamed(target, "Hand_R")].translation()) -
           poseAt(source, clip, 0)[boneNamed(source, "Hand_L")].translation())
              .norm() < 1e-4);
    CHECK_THAT(errorOf(retargetClip(source, clip, walker(), sharing)), Contains("rotations cannot be shared"));
    CHECK_THAT(errorOf(canShareRotations(source, mappedFigure(4))), Contains("rolled differently"));
}

TEST_CASE("Blend shapes and blind data carry over by name", "[retarget]")
{
    const Character source = mappedFigure();
    Clip clip = holding(source, "Head", Vec3::UnitY(), 10);
    KeyedMotion motion = std::get<KeyedMotion>(*clip.motion);
    const Curve<float> rising{.times = {0, 1}, .values = {0, 1}};
    motion.blendShapes = {{"Face", "blendShape1.smile", rising}, {"Face", "Frown", rising}};
    motion.attributes = {{"Root.mood", rising}, {"Hand_L.grip", rising}};
    clip.motion = std::make_shared<const Motion>(std::move(motion));
    Character target = walker();
    target.body.blindData = {"Hips.mood"};

    const Retargeted result = valueOf(retargetClip(source, clip, target));

    const auto& carried = std::get<KeyedMotion>(*result.clip.motion);
    REQUIRE(carried.blendShapes.size() == 1);
    CHECK(carried.blendShapes[0].shape == "Smile");
    CHECK(sampleCurve(carried.blendShapes[0].weight, 0.25) == Approx(0.25));
    REQUIRE(carried.attributes.size() == 2);
    CHECK(carried.attributes[0].name == "Hips.mood");
    CHECK(carried.attributes[1].name == "Hand_L.grip");
    CHECK_THAT(messagesOf(result.warnings), Contains("lacks these blend shapes: Frown"));
}

TEST_CASE("Retargeting says why it cannot be done, and stops when asked", "[retarget]")
{
    const Clip& clip = firstClip(walker());

    CHECK_THAT(errorOf(retargetClip(walker(), clip, bodyNamed("stag").character)), Contains("has no pelvis"));
    CHECK_THAT(errorOf(retargetClip(walker(), clip, dog(), {.ground = {.wavelength = 0}})), Contains("between hills"));
    CHECK_THAT(errorOf(checkOptions({.contacts = {{"LeftLeg", {{1, 0}}}}})), Contains("limb 'LeftLeg'"));
    CHECK(retargetClip(walker(), clip, dog(), {}, Progress({}, [] { return true; })).error().severity ==
          Severity::Cancelled);
}

TEST_CASE("Large limbs that nothing drives are named", "[retarget]")
{
    const auto warningsFor = [](const Character& target, const RetargetOptions& options = {}) {
        std::string text;
        const Retargeted result = retargetClip(walker(), firstClip(walker()), target, options).value();
        for (const Diagnostic& each : result.warnings)
            text += each.cause;
        return text;
    };
    CHECK(warningsFor(mappedBody("human")).empty());
    CHECK_THAT(warningsFor(mappedBody("angel")), Catch::Contains("nothing drives LeftWing, RightWing"));
    CHECK(warningsFor(mappedBody("angel"), {.pairs = {{"LeftWing", ""}, {"RightWing", ""}}}).empty());

    Character armless = mappedBody("human");
    for (const char* name : {"clavicle_l", "clavicle_r"})
        armless.detection.pins.push_back({*findBone(armless.skeleton, name), PinRole::Ignore});
    autoMap(armless);
    CHECK_THAT(warningsFor(armless), Catch::Contains("nothing drives the unmapped 'clavicle_l'"));
}
