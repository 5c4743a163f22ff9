#include "core/character/limits.hpp"
#include "tests/core/mapping/detect/mapped.hpp"
#include "tests/support/accessories.hpp"
#include "tests/support/disturb.hpp"
#include "tests/support/random.hpp"
#include "tests/support/rig_sketch.hpp"

#include <fmt/format.h>

using namespace rigwright;
using namespace rigwright::test;

namespace {

/// Maps a copy with no names, and gives the result its names back.
Character mappedNameless(const Character& character, std::mt19937& random)
{
    Character result = mapped(renamed(character, random));
    for (const BoneIndex bone : character.skeleton.indices())
        result.skeleton[bone].name = character.skeleton[bone].name;
    return result;
}

/// Every node with its links and bones, and the roll bones, in an order that does not depend on the skeleton's.
std::vector<std::string> everythingIn(const Character& character)
{
    const Mapping& mapping = character.mapping;
    const auto name = [&](std::optional<NodeId> id) { return id ? findNode(mapping, *id)->name : ""; };
    std::vector<std::string> lines;
    lines.reserve(mapping.nodes.size() + mapping.rollBones.size());
    for (const MappingNode& node : mapping.nodes)
        lines.push_back(fmt::format("{} under {}, twin {}: ({}) {}", node.name, name(node.parent), name(node.twin),
                                    namesOf(character, node.auxiliary), namesOf(character, node.extension)));
    for (const RollBone& roll : mapping.rollBones)
        lines.push_back("roll " + character.skeleton[roll.bone].name);
    std::ranges::sort(lines);
    return lines;
}

std::vector<Body> bodiesBut(std::initializer_list<std::string_view> names)
{
    std::vector<Body> bodies = allBodies();
    std::erase_if(bodies, [&](const Body& body) { return std::ranges::count(names, body.name) > 0; });
    return bodies;
}

Character fromSkeleton(Skeleton skeleton)
{
    Character character;
    character.boneSettings.resize(skeleton.size());
    character.skeleton = std::move(skeleton);
    return character;
}

} // namespace

TEST_CASE("Every generated body is mapped to its plan", "[detect]")
{
    for (const Body& body : allBodies()) {
        CAPTURE(body.name);
        const Character character = mapped(body.character);
        CHECK(outlineOf(character) == body.outline);
        CHECK(character.space.up == Vec3::UnitY());
        CHECK(character.space.front == Vec3::UnitZ());
        for (const MappingNode& node : character.mapping.nodes) {
            CHECK(node.assessment->confidence > 0);
            CHECK(node.assessment->confidence <= 1);
            CHECK(!node.assessment->reason.empty());
        }
    }
}

TEST_CASE("Renaming and reordering bones changes nothing", "[detect][property]")
{
    std::mt19937 random(GENERATE(range(0U, 3U)));
    for (const Body& body : allBodies()) {
        CAPTURE(body.name);
        CHECK(everythingIn(mappedNameless(reordered(body.character, random), random)) ==
              everythingIn(mapped(body.character)));
    }
}

TEST_CASE("Turning and scaling a rig that stands changes nothing", "[detect][property]")
{
    const auto seed = GENERATE(range(0U, 8U));
    std::mt19937 random(seed);
    // Without legs that reach down, only the file says which way is up; and the blocks are the same from behind.
    for (const Body& body : bodiesBut({"fish", "snake", "bat", "lizard", "mermaid", "blocks"})) {
        CAPTURE(seed, body.name);
        const Quat turn = randomRotation(random);
        const Character character =
            mappedNameless(turned(body.character, turn, std::pow(10, randomBetween(random, -3, 3))), random);
        CHECK(outlineOf(character) == body.outline);
        // An axis of the file within 15 degrees is preferred, and a bird on one pair of legs can be pitched at will.
        const SourceSpace& space = character.space;
        CHECK(toDegrees(angleBetween(space.up.cross(space.front), turn * Vec3::UnitX())) < 22);
        if (body.name != "folded bird")
            CHECK(toDegrees(angleBetween(space.up, turn * Vec3::UnitY())) < 30);
    }
}

TEST_CASE("Any body may face any way along the ground", "[detect][property]")
{
    const double degrees = GENERATE(37, 90, 180, 270);
    const Quat turn = rotationAbout(Vec3::UnitY(), toRadians(degrees));
    std::mt19937 random(1);
    for (const Body& body : bodiesBut({"blocks"})) {
        CAPTURE(degrees, body.name);
        const Character character = mappedNameless(turned(body.character, turn, 100), random);
        CHECK(everythingIn(character) == everythingIn(mapped(body.character)));
        CHECK(character.space.front.isApprox(turn * Vec3::UnitZ(), 1e-6));
    }
}

TEST_CASE("Extra roots and missing skin leave the plan alone", "[detect][property]")
{
    std::mt19937 random(2);
    for (const Body& body : allBodies()) {
        CAPTURE(body.name);
        CHECK(outlineOf(mappedNameless(underRoots(body.character, 3), random)) == body.outline);
    }
    // Only skin tells the one's skull from the null that carries its face, and the other's head from a tail.
    for (const Body& body : bodiesBut({"split hips", "bat"})) {
        CAPTURE(body.name);
        CHECK(outlineOf(mappedNameless(withoutSkin(body.character), random)) == body.outline);
    }
}

TEST_CASE("Hair and clothes and props and controls stay unmapped", "[detect][property]")
{
    const Accessory accessory = GENERATE(from_range(enumValues<Accessory>()));
    const bool skinned = GENERATE(true, false);
    std::mt19937 random(3);
    for (const std::string_view name : {"human", "game mannequin", "dancer", "gorilla", "dragon"}) {
        CAPTURE(name, nameOf(accessory), skinned);
        const Body body = bodyNamed(name);
        const Character dressed = wearing(mapped(skinned ? body.character : withoutSkin(body.character)), accessory);
        const Character character = mappedNameless(dressed, random);
        const PerBone<BoneUse> uses = boneUses(character.skeleton, character.mapping);
        CHECK(outlineOf(character) == body.outline);
        for (const BoneIndex bone : character.skeleton.indices())
            if (toSize(bone) >= body.character.skeleton.size())
                CHECK(uses[bone].roll == (accessory == Accessory::TwistBones));
    }
}

TEST_CASE("A human is mapped in mid-stride with the arms down and the joints a little off", "[detect][property]")
{
    const auto seed = GENERATE(range(0U, 40U));
    CAPTURE(seed);
    std::mt19937 random(seed);
    const Body body = bodyNamed("human");
    const double stride = randomBetween(random, -35, 35);
    Character character = bent(jittered(body.character, random, 0.03), "chest", Vec3::UnitY(), stride / 3);
    for (const auto& [suffix, sign] : {std::pair("_l", 1), std::pair("_r", -1)}) {
        const auto bend = [&](std::string bone, const Vec3& axis, double degrees) {
            character = bent(character, bone.append(suffix), axis, degrees);
        };
        bend("thigh", Vec3::UnitX(), sign * stride);
        bend("shin", Vec3::UnitX(), randomBetween(random, 0, 50));
        bend("arm", Vec3::UnitZ(), -sign * randomBetween(random, 40, 85));
        bend("arm", Vec3::UnitX(), -sign * stride);
        bend("forearm", Vec3::UnitX(), -randomBetween(random, 0, 70));
    }
    CHECK(outlineOf(mappedNameless(character, random)) == body.outline);
}

TEST_CASE("Any tree with any pins gets a mapping that can be exported", "[detect][property]")
{
    std::mt19937 random(4);
    const std::vector<Body> bodies = allBodies();
    for (int trial = 0; trial < 600; ++trial) {
        CAPTURE(trial);
        Character character = trial % 2 == 0 ? fromSkeleton(randomSkeleton(random, 1 + randomBelow(random, 40)))
                                             : jittered(bodies[randomBelow(random, bodies.size())].character, random,
                                                        randomBetween(random, 0, 0.6));
        for (const BoneIndex bone : character.skeleton.indices()) {
            if (randomBelow(random, 8) == 0)
                character.skeleton[bone].source.saved.translation.setZero();
            if (randomBelow(random, character.skeleton.size()) < 2)
                character.detection.pins.push_back({bone, static_cast<PinRole>(randomBelow(random, 3)),
                                                    static_cast<LimbKind>(randomBelow(random, 6)),
                                                    static_cast<Side>(randomBelow(random, 3))});
        }
        if (trial % 7 == 0)
            character.options.startBone = static_cast<BoneIndex>(randomBelow(random, character.skeleton.size()));
        CHECK(findPelvis(mapped(character).mapping));
    }
}

TEST_CASE("Skeletons at the limits get a mapping that can be exported", "[detect]")
{
    const auto tree = [](std::size_t count, const Transform& step, const auto& parentOf) {
        Skeleton skeleton;
        for (std::size_t i = 0; i < count; ++i)
            skeleton.add(makeBone(std::to_string(i),
                                  i == 0 ? std::nullopt : std::optional(static_cast<BoneIndex>(parentOf(i))), step));
        return skeleton;
    };
    const auto chain = [](std::size_t i) { return i - 1; };
    const auto star = [](std::size_t) { return 0; };
    std::mt19937 random(5);
    for (const Skeleton& skeleton :
         {tree(1, {}, chain), tree(30, {}, chain), tree(limits::depth, {Vec3::UnitZ()}, chain),
          tree(limits::depth, {Vec3::UnitY(), Quat::Identity(), Vec3::Constant(3)}, chain),
          tree(9, {Vec3::UnitY(), Quat::Identity(), Vec3::Zero()}, chain), tree(limits::bones, {Vec3::UnitX()}, star),
          randomSkeleton(random, limits::bones)}) {
        CAPTURE(skeleton.size());
        CHECK(findPelvis(mapped(fromSkeleton(skeleton)).mapping));
    }
}
