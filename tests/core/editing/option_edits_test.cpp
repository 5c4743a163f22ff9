#include "core/mapping/detect/auto_map.hpp"
#include "core/mapping/edits/edits.hpp"
#include "core/mapping/edits/option_edits.hpp"
#include "core/motion/recipes.hpp"
#include "resources/samples/samples.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/lookup.hpp"

using namespace rigwright;
using namespace rigwright::test;

namespace {

struct AutoMapped {
    Character character = sampleHuman();
    AutoMapped() { autoMap(character); }
};

} // namespace

TEST_CASE_METHOD(AutoMapped, "A moment of a clip becomes the rest pose until the mapping is edited", "[options]")
{
    const RestChoice midStride{DetectionMode::CurrentValues, ClipTime{ClipIndex(), 0.2}};
    REQUIRE(setRestChoice(character, midStride));
    CHECK(restPose(character.skeleton) == sampleClip(character.skeleton, character.clips[ClipIndex()], 0.2));

    moveNodes(character.mapping, std::array{nodeNamed(character, "Pelvis").id}, 5, 5);
    CHECK_FALSE(isRestLocked(character.mapping));

    REQUIRE(renameNode(character, nodeNamed(character, "Pelvis").id, "Root"));
    CHECK_THAT(setRestChoice(character, std::nullopt).error().cause, Catch::Contains("reload"));
    CHECK_FALSE(setStartBone(character, boneNamed(character, "Spine")));
    CHECK(character.rest == midStride);
}

TEST_CASE_METHOD(AutoMapped, "A reloaded mapping stays while the rest pose changes", "[options]")
{
    REQUIRE(renameNode(character, nodeNamed(character, "Pelvis").id, "Root"));
    character.mapping.origin = MappingOrigin::Reloaded;
    const Mapping kept = character.mapping;
    REQUIRE(setRestChoice(character, RestChoice{DetectionMode::JointOrient}));
    CHECK(character.rest.mode == DetectionMode::JointOrient);
    CHECK(character.mapping == kept);
}

TEST_CASE_METHOD(AutoMapped, "Axes stay square and can be freed again under the user's own mapping", "[options]")
{
    REQUIRE(renameNode(character, nodeNamed(character, "Pelvis").id, "Root"));
    const Mapping kept = character.mapping;
    REQUIRE(setFrontAxis(character, Vec3::UnitX()));
    REQUIRE(setUpAxis(character, Vec3::UnitX()));
    CHECK(character.space.up == Vec3::UnitX());
    CHECK(std::abs(character.space.front.x()) < 1e-9);

    REQUIRE(setUpAxis(character, std::nullopt));
    CHECK(character.space.up.isApprox(Vec3::UnitY()));
    CHECK(character.space.front.isApprox(Vec3::UnitZ()));
    CHECK(character.mapping == kept);
}

TEST_CASE_METHOD(AutoMapped, "The unit and the ground height move the character in its own space", "[options]")
{
    const BoneIndex hips = boneNamed(character, "Hips");
    const double hipsInSource = character.skeleton[hips].parentFromBone.translation.y();
    REQUIRE(setGroundHeight(character, -0.5));
    REQUIRE(setUnit(character, 2));
    CHECK(restInCharacter(character)[hips].translation().y() == Approx((hipsInSource + 0.5) * 2));
    CHECK_FALSE(setUnit(character, 0));
}

TEST_CASE_METHOD(AutoMapped, "Pinning a bone solves again and there is only one pelvis pin", "[options]")
{
    REQUIRE(pinBone(character, {boneNamed(character, "Hips"), PinRole::Pelvis}));
    REQUIRE(pinBone(character, {boneNamed(character, "Spine"), PinRole::Pelvis}));
    CHECK(character.detection.pins.size() == 1);
    CHECK(namesIn(character, findPelvis(character.mapping)->extension) == Names{"Spine"});
    REQUIRE(unpinBone(character, boneNamed(character, "Spine")));
    CHECK(namesIn(character, findPelvis(character.mapping)->extension) == Names{"Hips"});
}
