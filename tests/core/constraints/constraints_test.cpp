#include "core/constraints/constraint_types.hpp"
#include "core/ik/bone_edits.hpp"
#include "tests/core/constraints/constraint_rig.hpp"
#include "tests/support/catch.hpp"

using namespace rigwright;
using namespace rigwright::test;
using enum ConstraintType;

namespace {

const double root2 = std::numbers::sqrt2;
const double root3 = std::numbers::sqrt3;

/// A ridge along Z, four metres long: two slopes that rise from y = -3 at x = ±2 to y = -1 at x = 0.
void addRoof(ConstraintRig& rig)
{
    Geometry roof;
    for (const float side : {1.0F, -1.0F}) {
        const auto first = static_cast<std::uint32_t>(roof.positions.size());
        for (const Vec3f& corner :
             {Vec3f(0, -1, -2), Vec3f(0, -1, 2), Vec3f(2 * side, -3, 2), Vec3f(2 * side, -3, -2)}) {
            roof.positions.push_back(corner);
            roof.normals.push_back(Vec3f(side, 1, 0).normalized());
            roof.influences.push_back({0, 1});
        }
        roof.triangles.push_back({first, first + 1, first + 2});
        roof.triangles.push_back({first, first + 2, first + 3});
    }
    const BoneIndex other = rig.bone("Other");
    rig.character.meshes.push_back(
        {"Roof", std::make_shared<const Geometry>(roof), {{other, restInCharacter(rig.character)[other].inverse()}}});
}

} // namespace

#define ANY_DISGUISE GENERATE(Disguise::None, Disguise::Turned, Disguise::Mirrored)

TEST_CASE("Aim At points a bone at its target, by its weight", "[constraints]")
{
    ConstraintRig rig(ANY_DISGUISE);
    const ConstraintIndex aim = rig.add(AimAt, "A", rig.null({7, 0, 0}));
    CHECK(isNear(rig.at("End"), {3, 0, 0}));
    CHECK(rig.degreesAbout(Vec3::UnitY(), "A") == Approx(90));

    rig.change(aim, [](Constraint& c) { c.weight = 1.0 / 3; });
    CHECK(isNear(rig.at("B"), {0.5, 0, root3 / 2}));
    rig.change(aim, [](Constraint& c) { c.enabled = false; });
    CHECK(isNear(rig.at("B"), {0, 0, 1}));
}

TEST_CASE("Aim At rolls by the bone's roll method", "[constraints]")
{
    ConstraintRig rig;
    const BoneOrNull target = rig.null({1, 1, 0});
    rig.add(AimAt, "A", target);
    // A quarter turn about (-1, 1, 0).
    CHECK(isNear(rig.change("A") * Vec3::UnitY(), {-0.5, 0.5, -root2 / 2}));
    REQUIRE(setRollMethod(rig.character, rig.bone("A"), RollMethod::YPoles));
    CHECK(isNear(rig.change("A") * Vec3::UnitY(), {-root2 / 2, root2 / 2, 0}));

    // Going round an octant of the sphere leaves a roll of a quarter turn.
    REQUIRE(setRollMethod(rig.character, rig.bone("A"), RollMethod::RollHistory));
    const ClipIndex clip = rig.emptyClip(3);
    for (int second = 0; second <= 3; ++second)
        rig.key(target, {clip, 1.0 * second}, {Vec3::Unit((second + 2) % 3)});
    CHECK(rig.degreesAbout(Vec3::UnitZ(), "A", {.clip = ClipTime{clip, 3}}) == Approx(90));
}

TEST_CASE("Aim Like Two points between the directions of two targets", "[constraints]")
{
    ConstraintRig rig(ANY_DISGUISE);
    const ConstraintIndex aim = rig.add(AimLikeTwo, "A", rig.named("Other"), rig.null({9, 9, 9}, {0, 90, 0}));
    CHECK(isNear(rig.at("B"), {root2 / 2, 0, root2 / 2}));
    rig.change(aim, [](Constraint& c) { c.blend = 2.0 / 3; });
    CHECK(isNear(rig.at("B"), {root3 / 2, 0, 0.5}));
}

TEST_CASE("Aim Roll At turns the roll handle towards a target and keeps the aim", "[constraints]")
{
    ConstraintRig rig;
    rig.add(AimRollAt, "A", rig.null({-2, 2, 8}));
    CHECK(rig.degreesAbout(Vec3::UnitZ(), "A") == Approx(45));
    CHECK(isNear(rig.at("End"), {0, 0, 3}));
}

TEST_CASE("Aim Roll Like Two turns the roll handle between those of two targets", "[constraints]")
{
    ConstraintRig rig;
    const ConstraintIndex roll =
        rig.add(AimRollLikeTwo, "A", rig.null({1, 0, 0}, {0, 0, 20}), rig.null({2, 0, 0}, {0, 0, 100}));
    CHECK(rig.degreesAbout(Vec3::UnitZ(), "A") == Approx(60));
    rig.change(roll, [](Constraint& c) { c.blend = 0.25; });
    CHECK(rig.degreesAbout(Vec3::UnitZ(), "A") == Approx(40));
}

TEST_CASE("Roll Like takes a share of a target's roll, beyond a full turn too", "[constraints]")
{
    ConstraintRig rig;
    SECTION("typed on a bone")
    {
        const ConstraintIndex roll = rig.add(RollLike, "A", rig.named("Other"));
        rig.change(roll, [](Constraint& c) { c.rollScale = 0.25; });
        REQUIRE(setTurnDegrees(rig.character, rig.bone("Other"), {0, 0, 480}));
        CHECK(rig.degreesAbout(Vec3::UnitZ(), "A") == Approx(120));
        rig.change(roll, [](Constraint& c) { c.rollScale = -1, c.weight = 0.25; });
        CHECK(rig.degreesAbout(Vec3::UnitZ(), "A") == Approx(-120));
    }
    SECTION("keyed on a null")
    {
        const BoneOrNull wheel = rig.null(Vec3::Zero());
        const ClipIndex clip = rig.emptyClip(2);
        rig.key(wheel, {clip, 0}, {.degrees = {0, 0, 100}});
        rig.key(wheel, {clip, 2}, {.degrees = {0, 0, 980}});
        rig.change(rig.add(RollLike, "A", wheel), [](Constraint& c) { c.rollScale = 0.1; });
        CHECK(rig.degreesAbout(Vec3::UnitZ(), "A", {.clip = ClipTime{clip, 0.5}}) == Approx(32));
        CHECK(rig.degreesAbout(Vec3::UnitZ(), "A", {.clip = ClipTime{clip, 2}}) == Approx(98));
    }
}

TEST_CASE("Orient Like takes a target's rotation", "[constraints]")
{
    ConstraintRig rig;
    const ConstraintIndex orient = rig.add(OrientLike, "B", rig.null({9, 9, 9}, {-90, 0, 0}));
    CHECK(isNear(rig.at("B"), {0, 0, 1}));
    CHECK(isNear(rig.at("End"), {0, 2, 1}));
    rig.change(orient, [](Constraint& c) { c.weight = 0.5; });
    CHECK(rig.degreesAbout(Vec3::UnitX(), "B") == Approx(-45));
}

TEST_CASE("Translate To takes a target's position, with an offset along the target's axes", "[constraints]")
{
    ConstraintRig rig(ANY_DISGUISE);
    const ConstraintIndex move = rig.add(TranslateTo, "B", rig.null({2, 4, 1}, {0, 90, 0}));
    CHECK(isNear(rig.at("End"), {2, 4, 3}));
    rig.change(move, [&](Constraint& c) { c.weight = 0.5, c.offset.translation = {0, 0, rig.inUnits(2)}; });
    CHECK(isNear(rig.at("B"), {2, 2, 1}));
}

TEST_CASE("Scale Like takes a target's scale, which children inherit", "[constraints]")
{
    ConstraintRig rig;
    const ConstraintIndex scale = rig.add(ScaleLike, "B", rig.null({9, 9, 9}, {0, 30, 0}, {2, 1, 3}));
    CHECK(rig.change("B").isApprox(Mat3(Vec3(2, 1, 3).asDiagonal())));
    CHECK(isNear(rig.at("End"), {0, 0, 7}));
    rig.change(scale, [](Constraint& c) { c.weight = 0.5; });
    CHECK(isNear(rig.at("End"), {0, 0, 5}));

    ConstraintRig scaled(Disguise::Mirrored);
    scaled.add(ScaleLike, "B", scaled.null(Vec3::Zero(), Vec3::Zero(), Vec3::Constant(2)));
    CHECK(isNear(scaled.at("End"), {0, 0, 5}));
}

TEST_CASE("Kinematic reaches a target through the attached chain", "[constraints]")
{
    ConstraintRig rig(ANY_DISGUISE);
    const ConstraintIndex reach = rig.add(Kinematic, "B", rig.null({0, 0, 1}), rig.null({4, 0, 0}));
    rig.attach("B");
    // An equilateral triangle, with its elbow towards the pole.
    CHECK(isNear(rig.at("C"), {0, 0, 1}));
    CHECK(isNear(rig.at("B"), {root3 / 2, 0, 0.5}));

    rig.change(reach, [](Constraint& c) { c.weight = 0.5; });
    CHECK(isNear(rig.at("C"), {0, 0, 1.5}));

    const BoneOrNull far = rig.null({0, 9, 1});
    rig.change(reach, [&](Constraint& c) { c.weight = 1, c.target = far; });
    rig.character.boneSettings[rig.bone("B")].flags.lockIk = true;
    CHECK(isNear(rig.at("B"), {0, 0, 1}));
    CHECK(isNear(rig.at("C"), {0, 1, 1}));
}

TEST_CASE("Kinematic stays within the chain's limits", "[constraints]")
{
    ConstraintRig rig;
    rig.attach("B");
    rig.add(Kinematic, "B", rig.null({0, 0, 1}));
    SECTION("IK limits: an elbow that bends by 90° at most leaves the end √2 away")
    {
        REQUIRE(setIkLimits(rig.character, rig.bone("B"), IkLimits{{0, 0, 0}, {90, 0, 0}}));
        CHECK(isNear(rig.at("C"), {0, 0, root2}));
    }
    SECTION("Euler Limits: a hinge in another plane than the chain's")
    {
        REQUIRE(setEulerOrder(rig.character, rig.bone("B"), EulerOrder::XYZ));
        rig.change(rig.add(EulerLimits, "B"), [](Constraint& c) { c.limits = {{0, -150, 0}, {0, 0, 0}}; });
        CHECK(isNear(rig.at("C"), {0, 0, 1}, 1e-3));
        CHECK(posedDegreesOf(rig.character, rig.posed(), rig.bone("B")).isApprox(Vec3(0, -120, 0), 1e-3));
    }
}

TEST_CASE("Path travels evenly along a spline by a keyed percentage, facing along it", "[constraints]")
{
    ConstraintRig rig(ANY_DISGUISE);
    const ConstraintIndex path = rig.add(Path, "A");
    const ClipIndex clip = rig.emptyClip(4);
    rig.change(path, [&](Constraint& c) {
        c.path.points = {rig.inSource({0, 1, 0}), rig.inSource({1, 1, 0}), rig.inSource({10, 1, 0})};
        c.path.share = {0.3, {{"Take 0", 1, 0.0}, {"Take 0", 3, 1.0}}};
    });
    CHECK(isNear(rig.at("A"), {3, 1, 0}));
    CHECK(isNear(rig.at("B"), {4, 1, 0}));
    CHECK(isNear(rig.atTime("A", {clip, 0.5}), {0, 1, 0}));
    CHECK(isNear(rig.atTime("A", {clip, 2.5}), {7.5, 1, 0}));

    // By symmetry, each quarter of a closed square ends on a corner.
    rig.change(path, [&](Constraint& c) {
        c.path = {
            {rig.inSource({1, 0, 0}), rig.inSource({0, 1, 0}), rig.inSource({-1, 0, 0}), rig.inSource({0, -1, 0})},
            true,
            true,
            {1.25}};
    });
    CHECK(isNear(rig.at("A"), {0, 1, 0}));
    CHECK(isNear(rig.at("B"), {-1, 1, 0}));
    rig.change(path, [](Constraint& c) { c.path.facesAlong = false; });
    CHECK(isNear(rig.at("B"), {0, 1, 1}));

    // It rides on a bone that turns a quarter about (5, 0, 0), and a point is dragged where it is seen.
    rig.change(path, [&](Constraint& c) { c.target = rig.named("Other"); });
    rig.turn("Other", Vec3::UnitY(), 90);
    CHECK(isNear(rig.at("A"), {5, 1, 5}));
    rig.change(path, [](Constraint& c) { c.path.share.unkeyed = 0; });
    REQUIRE(nudgePathPoint(rig.character, path, 0, {1, 0, 0}, {}));
    CHECK(isNear(rig.at("A"), {6, 0, 4}));
}

TEST_CASE("Surface sits on a mesh where the line to its target meets it, along the normal", "[constraints]")
{
    ConstraintRig rig(ANY_DISGUISE);
    addRoof(rig);
    // The line y = -3x meets the slope y = -1 - x at x = 0.5.
    const ConstraintIndex sit = rig.add(Surface, "A", rig.null({2, -6, 0}));
    CHECK(isNear(rig.at("A"), {0.5, -1.5, 0}));
    CHECK(isNear(rig.at("B") - rig.at("A"), {root2 / 2, root2 / 2, 0}));

    // It follows the skin as posed: lowered by 1, the slope is met at x = 1.
    rig.add(TranslateTo, "Other", rig.null({5, -1, 0}));
    CHECK(isNear(rig.at("A"), {1, -3, 0}));

    const BoneOrNull aside = rig.null({1, 0, 0});
    rig.change(sit, [&](Constraint& c) { c.target = aside; });
    CHECK(isNear(rig.at("B"), {0, 0, 1}));
}

TEST_CASE("A Surface line does not slip between triangles", "[constraints]")
{
    ConstraintRig rig(ANY_DISGUISE);
    addRoof(rig);
    // On the ridge, and on the diagonal of a slope.
    const Vec3 onEdge = GENERATE(Vec3(0, -1, 0), Vec3(0, -1, 1.5), Vec3(1, -2, 0));
    rig.add(Surface, "A", rig.null(3 * onEdge));
    CHECK(isNear(rig.at("A"), onEdge));
}

TEST_CASE("Spherical Limits keep a bone within a latitude, longitude and roll", "[constraints]")
{
    ConstraintRig rig;
    const ConstraintIndex limits = rig.add(SphericalLimits, "A");
    rig.change(limits, [](Constraint& c) { c.limits = {{0, -90, -10}, {30, 90, 20}}; });
    const auto turned = [&](const Vec3& degrees) {
        REQUIRE(setTurnDegrees(rig.character, rig.bone("A"), degrees));
        return rig.at("B");
    };
    CHECK(isNear(turned({0, 80, 0}), {0.5, 0, root3 / 2}));
    CHECK(isNear(turned({-20, 0, 0}), {0, std::sin(toRadians(20)), std::cos(toRadians(20))}));
    CHECK(isNear(turned({20, 0, 0}), {0, 0, 1})); // Away from the roll handle is longitude 180°.
    turned({0, 0, 70});
    CHECK(rig.degreesAbout(Vec3::UnitZ(), "A") == Approx(20));
}

TEST_CASE("Euler Limits keep a bone within an angle about each axis", "[constraints]")
{
    ConstraintRig rig;
    rig.change(rig.add(EulerLimits, "B"), [](Constraint& c) { c.limits = {{-50, -10, 0}, {30, 10, 0}}; });
    REQUIRE(setEulerOrder(rig.character, rig.bone("B"), EulerOrder::YXZ));
    REQUIRE(setTurnDegrees(rig.character, rig.bone("B"), {70, -5, 40}));
    rig.turn("A", Vec3::UnitY(), 60);
    CHECK(isNear(posedDegreesOf(rig.character, rig.posed(), rig.bone("B")), {30, -5, 0}));
}

TEST_CASE("Translate Limits keep a bone within a distance of its place on its parent", "[constraints]")
{
    ConstraintRig rig;
    rig.add(TranslateTo, "B", rig.null({4, -4, 1.25}));
    const ConstraintIndex limits = rig.add(TranslateLimits, "B");
    rig.change(limits, [](Constraint& c) { c.limits = {{-1, -2, -0.5}, {1, 2, 0.5}}; });
    CHECK(isNear(rig.at("B"), {1, -2, 1.25}));
    rig.turn("A", Vec3::UnitZ(), 90);
    CHECK(isNear(rig.at("B"), {2, -1, 1.25}));

    // In the other order, the move has the last word.
    REQUIRE(reorderConstraint(rig.character, limits, Reorder::Earlier));
    CHECK(isNear(rig.at("B"), {4, -4, 1.25}));
}

TEST_CASE("An offset taken from the pose leaves the pose as it was, for every type", "[constraints]")
{
    ConstraintRig rig(ANY_DISGUISE);
    const auto type = static_cast<ConstraintType>(GENERATE(range(0, 16)));
    const ConstraintTraits& traits = traitsOf(type);
    CAPTURE(traits.title);
    addRoof(rig);
    rig.turn("A", Vec3(1, 2, 3).normalized(), 20);
    rig.turn("B", Vec3(3, -1, 1).normalized(), 100);
    const ModelPose before = rig.posed().bones;
    const auto target = rig.null({1, -6, 0.5}, {10, 20, 30}, Vec3::Constant(2));
    const auto second = rig.null({0, 2, 0}, {-40, 0, 5});
    const ConstraintIndex index = rig.add(type, "B", traits.target.empty() ? BoneOrNull() : target,
                                          traits.secondTarget.empty() || type == Kinematic ? BoneOrNull() : second);
    // No offset can undo a stretch, or keep a bone inside a shape that it must stay clear of.
    rig.change(index, [](Constraint& c) { c.spring.stretches = c.spring.collides = false; });
    if (type == TranslateLimits)
        rig.change(index, [&](Constraint& c) { c.offset.translation.x() = rig.inUnits(2); });
    CHECK(!rig.matrix("B").isApprox(before[rig.bone("B")], 1e-3));

    REQUIRE(takeOffset(rig.character, index, {}));
    CHECK(rig.matrix("B").isApprox(before[rig.bone("B")], type == Dynamic ? 1e-3 : 1e-6));
}

TEST_CASE("A head aims with its face and stays upright, whichever way its bone runs", "[constraints]")
{
    PosingRig rig({{"Neck", "", {0, 1, 0}}, {"Head", "Neck", {0, 1.2, 0}}, {"Jaw", "Head", {0, 1.1, 0.1}}},
                  ANY_DISGUISE);
    rig.map(NodeType::Limb, LimbKind::Head, "Neck", "Head");
    Constraint aim = makeConstraint(rig.character, AimAt, {rig.bone("Head")});
    aim.target.null = addNull(rig.character, "Look", {1, 2.2, 0}).value();
    REQUIRE(addConstraint(rig.character, aim));

    CHECK(isNear(rig.change("Head") * Vec3::UnitZ(), Vec3(1, 1, 0) / root2));
    CHECK(isNear(rig.change("Head") * Vec3::UnitY(), Vec3(-1, 1, 0) / root2));
}

TEST_CASE("A constraint acts at rest and in its chosen clips, and follows their names", "[constraints]")
{
    ConstraintRig rig;
    const ClipIndex chosen = rig.emptyClip(1);
    const ClipIndex other = rig.emptyClip(1);
    rig.character.clips[chosen].name = "Point";
    rig.character.clips[other].name = "Walk";
    const ConstraintIndex aim = rig.add(AimAt, "A", rig.null({7, 0, 0}));
    rig.change(aim, [](Constraint& c) { c.clips = std::vector<std::string>{"Draft"}; });
    renameKeyedClip(rig.character, "Draft", "Point");

    CHECK(isNear(rig.at("End"), {3, 0, 0}));
    CHECK(isNear(rig.atTime("End", {chosen, 0.5}), {3, 0, 0}));
    CHECK(isNear(rig.atTime("End", {other, 0.5}), {0, 0, 3}));
    CHECK_FALSE(Poser(rig.character).changes(rig.character.clips[other]));
}
