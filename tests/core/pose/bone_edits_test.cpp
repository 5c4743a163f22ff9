#include "core/ik/bone_edits.hpp"
#include "core/project/validate.hpp"
#include "tests/core/pose/posing_rig.hpp"
#include "tests/support/catch.hpp"

using namespace rigwright;
using namespace rigwright::test;

namespace {

PosingRig pointer(Disguise disguise = Disguise::None)
{
    return PosingRig({{"Bone", "", {0, 0, 0}}, {"Tip", "Bone", {0, 0, 1}}}, disguise);
}

void aim(PosingRig& rig, const Vec3& point, AimRoll roll = AimRoll::ByMethod)
{
    REQUIRE(aimBone(rig.character, rig.posed(), rig.bone("Bone"), point, roll));
}

} // namespace

TEST_CASE("A bone aims at a point by every method on any axes", "[aim]")
{
    PosingRig rig = pointer(GENERATE(Disguise::None, Disguise::Turned, Disguise::Mirrored));
    if (GENERATE(false, true))
        rig.character.skeleton[rig.bone("Bone")].parentFromBone.scale.y() = -1;
    for (const RollMethod method : enumValues<RollMethod>())
        for (const Vec3& point : {Vec3(1, 2, 3), Vec3(0, 0, -1), Vec3(0, 1, 0), Vec3(-2, 0, 1)}) {
            REQUIRE(setRollMethod(rig.character, rig.bone("Bone"), method));
            aim(rig, point);
            CHECK(isNear(rig.at("Tip"), point.normalized()));
        }
}

TEST_CASE("Aiming round a triangle leaves roll only by history or when the least is asked for", "[aim]")
{
    const auto rollAfterTriangle = [](RollMethod method, AimRoll roll) {
        PosingRig rig = pointer();
        REQUIRE(setRollMethod(rig.character, rig.bone("Bone"), method));
        for (const int axis : {0, 1, 2})
            aim(rig, Vec3::Unit(axis), roll);
        return Approx(rig.degreesAbout(Vec3::UnitZ(), "Bone")).margin(1e-6);
    };
    CHECK(rollAfterTriangle(RollMethod::ZSingularity, AimRoll::ByMethod) == 0);
    CHECK(rollAfterTriangle(RollMethod::YPoles, AimRoll::ByMethod) == 0);
    CHECK(rollAfterTriangle(RollMethod::RollHistory, AimRoll::ByMethod) == 90);
    CHECK(rollAfterTriangle(RollMethod::ZSingularity, AimRoll::Least) == 90);
}

TEST_CASE("A null keeps its roll handle upright and a joint takes the least swing", "[aim]")
{
    PosingRig rig = pointer();
    aim(rig, {1, 1, 0});
    CHECK(isNear(rig.change("Bone") * Vec3(-1, 1, 0), {-1, 1, 0}));
    rig.character.skeleton[rig.bone("Bone")].type = BoneType::Group;
    aim(rig, {1, 1, 0});
    CHECK(isNear(rig.change("Bone").col(1), Vec3(-1, 1, 0).normalized()));
}

TEST_CASE("Typed angles are kept as given until the rotation is replaced", "[euler]")
{
    PosingRig rig = pointer();
    const BoneIndex bone = rig.bone("Bone");
    REQUIRE(setTurnDegrees(rig.character, bone, {0, 0, 750}));
    CHECK(rig.degreesAbout(Vec3::UnitZ(), "Bone") == Approx(30));
    REQUIRE(setEulerOrder(rig.character, bone, EulerOrder::XYZ));
    CHECK(turnDegreesOf(rig.character, bone) == Vec3(0, 0, 750));
    CHECK(posedDegreesOf(rig.character, rig.posed(), bone) == Vec3(0, 0, 750));

    rig.turn("Bone", Vec3::UnitZ(), 10);
    CHECK(isNear(turnDegreesOf(rig.character, bone), {0, 0, 40}));
}

TEST_CASE("Changing the Euler order leaves the bone as it is turned", "[euler]")
{
    PosingRig rig = pointer();
    REQUIRE(setTurnDegrees(rig.character, rig.bone("Bone"), {120, 30, 0}));
    const Mat3 before = rig.change("Bone");
    REQUIRE(setEulerOrder(rig.character, rig.bone("Bone"), EulerOrder::XYZ));
    CHECK(rig.change("Bone").isApprox(before));
    CHECK(std::abs(turnDegreesOf(rig.character, rig.bone("Bone")).x()) <= 90);
}

TEST_CASE("Posing settings out of range are refused in an edit and found in a character", "[pose]")
{
    PosingRig rig = pointer();
    const Character before = rig.character;
    CHECK_FALSE(setTurnDegrees(rig.character, rig.bone("Bone"), {std::nan(""), 0, 0}));
    CHECK_FALSE(setTurnDegrees(rig.character, BoneIndex{99}, Vec3::Zero()));
    CHECK(rig.character == before);

    const NodeId tail = rig.map(NodeType::Limb, LimbKind::Tail, "Bone", "Tip");
    REQUIRE(checkIntegrity(rig.character));
    findNode(rig.character.mapping, tail)->posing.maxStretch = 0;
    CHECK(describe(checkIntegrity(rig.character).error()) == "limb 'Bone': the greatest stretch must be from 1 to 10");
}
