#include "core/ik/chain_shape.hpp"
#include "core/mapping/detect/auto_map.hpp"
#include "core/retarget/ground.hpp"
#include "core/retarget/sinking.hpp"
#include "tests/core/retarget/performers.hpp"
#include "tests/support/bodies.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/disturb.hpp"
#include "tests/support/mapped_figure.hpp"
#include "tests/support/rig_sketch.hpp"

using namespace rigwright;
using namespace rigwright::test;

namespace {

Vec3 ankleAt(const Character& character, const Clip& clip, std::string_view leg, double seconds)
{
    return limbPoints(character, poseAt(character, clip, seconds), leg).back();
}

Vec3 pelvisAt(const Character& character, const Clip& clip, double seconds)
{
    return poseAt(character, clip, seconds)[findPelvis(character.mapping)->extension->first].translation();
}

double plantedShare(const LegContacts& leg, double duration)
{
    double planted = 0;
    for (const ContactSpan& span : leg.spans)
        planted += span.to - span.from;
    return planted / duration;
}

/// The walker's clip, going over the ground.
Clip stroll()
{
    return valueOf(retargetClip(walker(), firstClip(walker()), walker(), {.travel = Travel::RootMotion})).clip;
}

} // namespace

TEST_CASE("Contacts are found for every leg of a walk on the spot", "[retarget][contacts]")
{
    for (const auto& [character, legs] : {std::pair(&walker(), 2U), std::pair(&dog(), 4U)}) {
        const Clip& clip = firstClip(*character);
        const auto contacts = valueOf(findContacts(*character, clip));
        REQUIRE(contacts.size() == legs);
        for (const LegContacts& leg : contacts) {
            CAPTURE(leg.leg);
            CHECK(plantedShare(leg, clip.duration) == Approx(0.6).margin(0.13)); // As the samples were made.
            for (const ContactSpan& span : leg.spans)                            // A planted foot goes backwards.
                CHECK(ankleAt(*character, clip, leg.leg, span.to).z() <=
                      ankleAt(*character, clip, leg.leg, span.from).z());
        }
    }
}

TEST_CASE("Planted feet neither slide nor sink, on flat ground or on hills", "[retarget][contacts]")
{
    const auto [source, name] = GENERATE(std::pair(&walker, "chibi"), std::pair(&walker, "game mannequin"),
                                         std::pair(&dog, "stag"), std::pair(&walker, "tyrannosaur"));
    const Hills hills{.height = GENERATE(0.0, 0.4), .wavelength = 8};
    CAPTURE(name, hills.height);
    const Character target = mappedBody(name);
    const Clip& clip = firstClip(source());

    const Retargeted result =
        valueOf(retargetClip(source(), clip, target, {.travel = Travel::RootMotion, .ground = hills}));

    CHECK(result.report.meanSlide < 0.01);
    CHECK(result.report.penetration < 0.005);
    CHECK(result.report.meanReachError < 0.002);
    // For some of a contact the foot is flat, so its ankle is still, and at the height that it rests at.
    for (const LegContacts& leg : result.targetContacts) {
        CAPTURE(leg.leg);
        const ContactSpan span = std::ranges::max(leg.spans, {}, [](ContactSpan each) { return each.to - each.from; });
        double slowest = 1;
        Vec3 still = Vec3::Zero();
        for (int frame = 0; span.from + (frame + 1) / 30.0 < span.to; ++frame) {
            const Vec3 ankle = ankleAt(target, result.clip, leg.leg, span.from + frame / 30.0);
            const double moved = (ankleAt(target, result.clip, leg.leg, span.from + (frame + 1) / 30.0) - ankle).norm();
            still = moved < slowest ? ankle : still;
            slowest = std::min(slowest, moved);
        }
        CHECK(slowest < 5e-4);
        // A flat sole cannot follow the curve of a hill.
        CHECK(
            (still.y() - groundHeight(hills, still.x(), still.z())) * groundNormal(hills, still.x(), still.z()).y() ==
            Approx(limbPoints(target, restInCharacter(target), leg.leg).back().y()).margin(1e-4 + 0.01 * hills.height));
    }
}

TEST_CASE("The report shows the slide that is left without foot locking", "[retarget][contacts]")
{
    const Character target = mappedBody("chibi");
    const auto report = [&](bool lockFeet) {
        return valueOf(retargetClip(walker(), firstClip(walker()), target, {.lockFeet = lockFeet})).report;
    };
    CHECK(report(false).meanSlide > 0.005);
    CHECK(report(true).meanSlide < 0.1 * report(false).meanSlide);
}

TEST_CASE("Corrected contacts take the place of those that were found", "[retarget][contacts]")
{
    const Character target = mappedBody("human");
    const Clip clip = stroll();
    const Retargeted found = valueOf(retargetClip(walker(), clip, target));
    const Retargeted corrected = valueOf(retargetClip(
        walker(), clip, target, {.contacts = {{"LeftLeg", {}}, {"RightLeg", {{0.5, 9}, {-1, 0.1}, {0.4, 0.6}}}}}));
    const auto spansOf = [](const Retargeted& result, std::string_view leg) {
        return std::ranges::find(result.targetContacts, leg, &LegContacts::leg)->spans;
    };

    CHECK(!spansOf(found, "LeftLeg").empty());
    CHECK(spansOf(corrected, "LeftLeg").empty());
    CHECK(spansOf(corrected, "RightLeg") == std::vector<ContactSpan>{{0, 0.1}, {0.4, clip.duration}});
    const auto moved = [&](const Retargeted& result) {
        return (ankleAt(target, result.clip, "RightLeg", 0.6) - ankleAt(target, result.clip, "RightLeg", 0.4)).norm();
    };
    CHECK(moved(found) > 0.2);
    CHECK(moved(corrected) < 0.5 * moved(found));
}

TEST_CASE("In place and root motion differ only by the travel", "[retarget][travel]")
{
    const Character target = mappedBody("chibi");
    const Clip clip = GENERATE(false, true) ? stroll() : firstClip(walker());
    const Clip moving = valueOf(retargetClip(walker(), clip, target, {.travel = Travel::RootMotion})).clip;
    const Clip staying = valueOf(retargetClip(walker(), clip, target, {.travel = Travel::InPlace})).clip;

    const Vec3 stride = pelvisAt(target, moving, clip.duration) - pelvisAt(target, moving, 0);
    const double leg = ChainShape(limbPoints(target, restInCharacter(target), "LeftLeg")).length();
    CHECK(stride.z() / leg == Approx(1.4).margin(0.4));
    CHECK(furthestApart(poseAt(target, staying, 0), poseAt(target, staying, clip.duration)) < 1e-4);
    Bounds bounce;
    for (int step = 0; step < 16; ++step) {
        const double share = step / 16.0;
        const Vec3 pelvis = pelvisAt(target, staying, share * clip.duration);
        CHECK((pelvisAt(target, moving, share * clip.duration) - share * stride - pelvis).norm() < 1e-4);
        bounce.extend(pelvis);
    }
    CHECK(bounce.sizes().y() > 0.01 * leg);
}

TEST_CASE("A capture that stands only in its motion is put on the ground", "[retarget][contacts]")
{
    const Character source = withoutSkin(walker());
    KeyedMotion motion = std::get<KeyedMotion>(*firstClip(walker()).motion);
    for (Vec3f& position : motion.tracks.front().translation.values)
        position.y() += 0.25F;
    Clip raised = firstClip(walker());
    raised.motion = std::make_shared<const Motion>(std::move(motion));
    REQUIRE(pelvisAt(source, raised, 0).y() > pelvisAt(source, firstClip(walker()), 0).y() + 0.2);
    const Character target = mappedBody("human");

    const Clip clip = valueOf(retargetClip(source, raised, target)).clip;

    const Clip wanted = valueOf(retargetClip(walker(), firstClip(walker()), target)).clip;
    CHECK(furthestApart(poseAt(target, clip, 0.3), poseAt(target, wanted, 0.3)) < 0.02);
}

TEST_CASE("A foot that hangs from the root follows its leg", "[retarget]")
{
    RigSketch rig;
    rig.chain("", {{"root", {0, 0, 0}}}, bare)
        .chain("root", {{"hips", {0, 1, 0}}, {"chest", {0, 1.3, 0}}, {"head", {0, 1.6, 0}}, {"", {0, 1.8, 0}}})
        .pair("chest", {{"arm", {0.2, 1.5, 0}}, {"forearm", {0.5, 1.5, -0.02}}, {"hand", {0.75, 1.5, 0}}})
        .pair("hips", {{"thigh", {0.1, 0.95, 0}}, {"shin", {0.1, 0.5, 0.03}}, {"", {0.1, 0.1, 0}}})
        .pair("root", {{"foot", {0.1, 0.1, 0}}, {"", {0.1, 0.04, 0.18}}});
    Character target = rig.character();
    autoMap(target);
    REQUIRE(target.mapping.detachedParts.size() == 2);

    const Clip clip = valueOf(retargetClip(walker(), stroll(), target)).clip;

    const ModelPose rest = restInCharacter(target);
    const BoneIndex foot = boneNamed(target, "foot_l");
    const BoneIndex shin = boneNamed(target, "shin_l");
    const ModelPose pose = poseAt(target, clip, 0.8);
    CHECK((pose[shin] * rest[shin].inverse() * rest[foot].translation() - pose[foot].translation()).norm() < 1e-3);
    CHECK(pose[boneNamed(target, "root")].translation().z() > 0.5);
}

TEST_CASE("Legs that sprawl take steps that they can reach", "[retarget][contacts]")
{
    const Character target = mappedBody(GENERATE("lizard", "scorpion"));
    const RetargetReport report = valueOf(retargetClip(dog(), firstClip(dog()), target)).report;

    CHECK(report.meanSlide < 0.005);
    CHECK(report.meanReachError < 0.001);
}

TEST_CASE("Legs too short for their contacts take shorter steps, and the body does not lurch", "[retarget][contacts]")
{
    const Character target = mappedBody("stag");
    const Clip& clip = firstClip(dog());
    // Feet that stay down for most of their swing, as they seem to in some walks made by hand.
    RetargetOptions options{.travel = Travel::RootMotion, .contacts = valueOf(findContacts(dog(), clip))};
    options.contacts.front().spans = {{0.02 * clip.duration, 0.95 * clip.duration}};

    const Retargeted planted = valueOf(retargetClip(dog(), clip, target, options));
    options.lockFeet = false;
    const Clip loose = valueOf(retargetClip(dog(), clip, target, options)).clip;

    const auto wayOf = [&](const Clip& walk) {
        Bounds way;
        for (int step = 0; step <= 60; ++step)
            way.extend(pelvisAt(target, walk, clip.duration * step / 60));
        return way;
    };
    CHECK(wayOf(planted.clip).sizes().z() < 0.95 * wayOf(loose).sizes().z());
    CHECK(wayOf(planted.clip).sizes().y() < wayOf(loose).sizes().y() + 0.04 * wayOf(loose).max().y());
    CHECK(planted.report.meanSlide < 0.01);
    CHECK(planted.report.meanReachError < 0.002);
}

TEST_CASE("Legs that rest in mid-stride are measured as if they stood", "[retarget]")
{
    Character striding = dog();
    const ModelPose stood = restInCharacter(dog());
    const retarget::Anatomy standing(dog());
    for (const retarget::Part& part : standing.parts) {
        if (!part.jointed || !part.jointed->sole)
            continue;
        const BoneIndex thigh = part.jointed->chain.joints.front();
        const Vec3 across = (stood[thigh].linear().inverse() * Vec3::UnitX()).normalized();
        striding.skeleton[thigh].parentFromBone.rotation *=
            rotationAbout(across, toRadians(part.label.side == Side::Left ? 25 : -25));
    }

    const retarget::Anatomy measured(striding);

    CHECK(measured.legLength == Approx(standing.legLength).epsilon(0.1)); // The feet are 1 - cos 25° higher.
    for (std::size_t i = 0; i < standing.parts.size(); ++i)
        if (const auto& leg = standing.parts[i].jointed; leg && leg->sole)
            CHECK(measured.parts[i].jointed->stanceVector().z() ==
                  Approx(leg->stanceVector().z() * std::cos(toRadians(25))).margin(1e-4));
}

TEST_CASE("The body sinks ahead of a far foot, also across the seam of a loop", "[retarget][contacts]")
{
    std::vector<double> times;
    for (int frame = 0; frame <= 60; ++frame)
        times.push_back(frame / 30.0);
    std::vector<double> drops(times.size());
    drops[2] = 0.1;

    const std::vector<double> loop = retarget::smoothOver(times, drops, true);

    CHECK(loop[2] == Approx(0.1));
    CHECK(loop[30] == 0);
    CHECK(loop.back() == Approx(loop.front()));
    for (std::size_t frame = 1; frame < loop.size(); ++frame)
        CHECK(std::abs(loop[frame] - loop[frame - 1]) < 0.01);
    CHECK(retarget::smoothOver(times, drops, false).back() == 0);
    CHECK(retarget::smoothOver(std::array{0.0}, std::array{0.1}, false).at(0) == Approx(0.1));
}

TEST_CASE("Shared rotations, which have no IK, are not put on hills", "[retarget][ground]")
{
    const auto shared = [](const Hills& hills) {
        return valueOf(retargetClip(walker(), stroll(), walker(),
                                    {.method = RetargetMethod::ShareRotations, .ground = hills}))
            .clip;
    };
    CHECK(furthestApart(poseAt(walker(), shared({1, 5}), 0.7), poseAt(walker(), shared({}), 0.7)) < 1e-6);
}

TEST_CASE("The ground's normal is square to the ground", "[retarget][ground]")
{
    const Hills hills{.height = 1.5, .wavelength = 20};
    const double x = GENERATE(-31.0, 0.0, 4.2);
    const double z = GENERATE(-7.5, 0.0, 100.0);
    const auto at = [&](double dx, double dz) { return Vec3(dx, groundHeight(hills, x + dx, z + dz), dz); };
    const Vec3 normal = (at(0, 1e-4) - at(0, 0)).cross(at(1e-4, 0) - at(0, 0));

    CHECK(angleBetween(normal, groundNormal(hills, x, z)) < 1e-4);
    CHECK(std::abs(at(0, 0).y()) <= hills.height);
    CHECK(groundHeight({}, x, z) == 0);
}
