#include "core/mapping/detect/auto_map.hpp"
#include "core/mapping/edits/edits.hpp"
#include "core/mapping/edits/mirror.hpp"
#include "core/mapping/ik_plane.hpp"
#include "core/mapping/layout.hpp"
#include "core/mapping/rules.hpp"
#include "core/project/validate.hpp"
#include "resources/samples/samples.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/lookup.hpp"
#include "tests/support/random_edits.hpp"

#include <set>

using namespace rigwright;
using namespace rigwright::test;
using Catch::Contains;

namespace {

/// The sample human with a pelvis and a left arm made by hand.
struct HandMapped {
    Character character = sampleHuman();
    Mapping& mapping = character.mapping;
    NodeId pelvis = add(NodeType::Pelvis, {}, "Hips", "Hips");
    NodeId arm = add(NodeType::Limb, pelvis, "LeftUpperArm", "LeftHand");

    Status assign(NodeId node, ChainRole role, const std::string& first, const std::string& last)
    {
        return assignChain(character, node, role, std::array{boneNamed(character, first), boneNamed(character, last)});
    }

    NodeId add(NodeType type, std::optional<NodeId> parent, const std::string& first, const std::string& last)
    {
        const NodeId node = createNode(mapping, type, {}).value();
        if (parent)
            REQUIRE(connectNodes(mapping, *parent, node));
        REQUIRE(assign(node, ChainRole::Extension, first, last));
        return node;
    }

    Names chain(NodeId node, ChainRole role = ChainRole::Extension) const
    {
        return namesIn(character, findNode(mapping, node)->chain(role));
    }
};

} // namespace

TEST_CASE("Only the links of the body plan are allowed", "[edits]")
{
    using enum NodeType;
    const std::set<std::pair<NodeType, NodeType>> allowed{
        {Pelvis, Spine}, {Spine, Spine}, {Pelvis, Limb}, {Spine, Limb}, {Limb, Effector}};
    for (const NodeType parent : enumValues<NodeType>())
        for (const NodeType child : enumValues<NodeType>())
            CHECK(canHang(parent, child).has_value() == allowed.contains({parent, child}));
}

TEST_CASE_METHOD(HandMapped, "A second pelvis and a loop of spines are refused with a reason", "[edits]")
{
    CHECK_THAT(createNode(mapping, NodeType::Pelvis, {}).error().cause, Contains("only one pelvis"));
    const NodeId lower = add(NodeType::Spine, pelvis, "Spine", "Spine");
    const NodeId upper = add(NodeType::Spine, lower, "Chest", "UpperChest");
    CHECK_THAT(connectNodes(mapping, upper, lower).error().cause, Contains("loop"));
}

TEST_CASE_METHOD(HandMapped, "A chain takes the bones between its ends and must lie on one branch", "[edits]")
{
    CHECK(chain(arm) == Names{"LeftUpperArm", "LeftForearm", "LeftHand"});
    CHECK_THAT(assign(arm, ChainRole::Extension, "LeftUpperArm", "RightHand").error().cause, Contains("one branch"));
    CHECK_THAT(assign(pelvis, ChainRole::Extension, "Hips", "Spine").error().cause, Contains("single bone"));
}

TEST_CASE_METHOD(HandMapped, "A dropped bone lengthens a chain in line with it and replaces any other", "[edits]")
{
    REQUIRE(dropOnChain(character, arm, ChainRole::Extension, std::array{boneNamed(character, "LeftShoulder")}));
    CHECK(chain(arm) == Names{"LeftShoulder", "LeftUpperArm", "LeftForearm", "LeftHand"});
    REQUIRE(dropOnChain(character, arm, ChainRole::Extension, std::array{boneNamed(character, "Neck")}));
    CHECK(chain(arm) == Names{"Neck"});
}

TEST_CASE_METHOD(HandMapped, "An auxiliary stops short of its extension", "[edits]")
{
    REQUIRE(assign(arm, ChainRole::Auxiliary, "LeftShoulder", "LeftUpperArm"));
    CHECK(chain(arm, ChainRole::Auxiliary) == Names{"LeftShoulder"});
    CHECK_FALSE(assign(arm, ChainRole::Auxiliary, "LeftForearm", "LeftHand"));
}

TEST_CASE_METHOD(HandMapped, "A new leg's plane has the character's left for its normal", "[edits]")
{
    const NodeId leg = add(NodeType::Limb, pelvis, "RightUpperLeg", "RightFoot");
    REQUIRE(setLimbKind(mapping, leg, LimbKind::Leg));
    REQUIRE(resetPlane(character, leg, ChainRole::Extension));
    const auto normal = [&] { return normalInModel(*findNode(mapping, leg)->extension, restInCharacter(character)); };
    CHECK(normal().x() > 0.95);
    REQUIRE(flipPlane(mapping, leg, ChainRole::Extension));
    CHECK(normal().x() < -0.95);
    REQUIRE(setPlane(character, leg, ChainRole::Extension, {0, 0, 2}));
    CHECK(normal().isApprox(Vec3::UnitZ()));
}

TEST_CASE_METHOD(HandMapped, "A roll bone goes with its limb and never ends a chain", "[edits]")
{
    const BoneIndex twist = boneNamed(character, "LeftForearmTwist");
    CHECK(std::ranges::count(sideBonesOf(character, *findNode(mapping, arm)), twist) == 1);
    CHECK_FALSE(setIkUse(character, boneNamed(character, "LeftHand"), IkUse::Roll));
    REQUIRE(setIkUse(character, twist, IkUse::Excluded));
    CHECK(mapping.rollBones == std::vector<RollBone>{{twist, 0.0}});
    removeNodes(character, std::array{arm});
    CHECK(mapping.rollBones.empty());
}

TEST_CASE_METHOD(HandMapped, "Mirroring maps the other arm by shape even with no names and mid-stride", "[edits]")
{
    const NodeId finger = add(NodeType::Effector, arm, "LeftRing1", "LeftRing3");
    REQUIRE(assign(arm, ChainRole::Auxiliary, "LeftShoulder", "LeftShoulder"));
    REQUIRE(setIkUse(character, boneNamed(character, "LeftForearmTwist"), IkUse::Roll));
    const Pose pose = sampleClip(character.skeleton, character.clips[ClipIndex()], 0.1);
    const Character named = character;
    const bool walking = GENERATE(false, true);
    for (const BoneIndex bone : character.skeleton.indices()) {
        character.skeleton[bone].name = std::to_string(toSize(bone));
        if (walking)
            character.skeleton[bone].parentFromBone = pose[bone];
    }

    const MappingNode& twin = *findNode(mapping, mirrorLimb(character, arm).value());

    CHECK(namesIn(named, twin.auxiliary) == Names{"RightShoulder"});
    CHECK(namesIn(named, twin.extension) == Names{"RightUpperArm", "RightForearm", "RightHand"});
    CHECK(namesIn(named, findNode(mapping, *findNode(mapping, finger)->twin)->extension) ==
          Names{"RightRing1", "RightRing2", "RightRing3"});
    CHECK(findRollBone(mapping, boneNamed(named, "RightForearmTwist")));
    CHECK(twin.side == Side::Right);
    CHECK(findNode(mapping, arm)->side == Side::Left);
    CHECK_FALSE(hasErrors(validate(character)));
}

TEST_CASE_METHOD(HandMapped, "Mirroring adopts the limb that has the other side and leaves its goal alone", "[edits]")
{
    const NodeId other = add(NodeType::Limb, pelvis, "RightUpperArm", "RightForearm");
    findNode(mapping, arm)->posing.goal = IkGoal{.positionInSource = {0.5, 1, 0}};

    CHECK(mirrorLimb(character, arm).value() == other);

    CHECK(chain(other) == Names{"RightUpperArm", "RightForearm", "RightHand"});
    CHECK_FALSE(findNode(mapping, other)->posing.goal);
}

TEST_CASE_METHOD(HandMapped, "Choosing what a node already has keeps its plane and locks nothing", "[edits]")
{
    REQUIRE(flipPlane(mapping, arm, ChainRole::Extension));
    mapping.origin = MappingOrigin::Automatic;
    const Mapping before = mapping;
    REQUIRE(assign(arm, ChainRole::Extension, "LeftUpperArm", "LeftHand"));
    REQUIRE(setLimbKind(mapping, arm, LimbKind::Other));
    CHECK(mapping == before);
}

TEST_CASE("A detached foot follows whichever node is given its leg", "[edits]")
{
    Character character = sampleHuman();
    const ModelPose rest = restInCharacter(character);
    for (const char* name : {"LeftFoot", "RightFoot"}) {
        const BoneIndex foot = boneNamed(character, name);
        character.skeleton[foot] = makeBone(name, std::nullopt, decompose(rest[foot]));
    }
    character.clips = {};
    autoMap(character);
    Mapping& mapping = character.mapping;
    const BoneIndex foot = boneNamed(character, "LeftFoot");
    const MappingNode leg = nodeNamed(character, "LeftLeg");
    REQUIRE(std::ranges::count(mapping.detachedParts, DetachedPart{foot, leg.id}) == 1);

    REQUIRE(clearChain(character, leg.id, ChainRole::Extension));
    CHECK(std::ranges::count(mapping.detachedParts, foot, &DetachedPart::bone) == 0);

    const NodeId fresh = createNode(mapping, NodeType::Limb, {}).value();
    REQUIRE(assignChain(character, fresh, ChainRole::Extension, std::array{leg.extension->first, leg.extension->last}));
    CHECK(std::ranges::count(mapping.detachedParts, DetachedPart{foot, fresh}) == 1);
}

TEST_CASE_METHOD(HandMapped, "A limb on the midline has no mirror image", "[edits]")
{
    CHECK_THAT(mirrorLimb(character, add(NodeType::Limb, pelvis, "Neck", "Head")).error().cause, Contains("midline"));
}

TEST_CASE_METHOD(HandMapped, "An unlinked or empty node blocks an export and is named", "[edits]")
{
    CHECK(validate(character).empty());
    const NodeId loose = createNode(mapping, NodeType::Limb, {}).value();
    const Diagnostics problems = validate(character);
    REQUIRE(problems.size() == 2);
    CHECK(hasErrors(problems));
    CHECK(std::ranges::count(problems, loose, &Diagnostic::node) == 2);
}

TEST_CASE("Any run of edits keeps the mapping sound and lays out with no overlap", "[edits][property]")
{
    static const Character human = sampleHuman();
    const auto seed = GENERATE(range(0u, 30u));
    CAPTURE(seed);
    std::mt19937 random(seed);
    Character character = human;
    for (int step = 0; step < 300; ++step) {
        const Mapping before = character.mapping;
        if (!editMappingAtRandom(character, random))
            CHECK(character.mapping == before);
        const Status sound = checkIntegrity(character);
        REQUIRE((sound ? "" : describe(sound.error())).empty());
    }

    layOut(character.mapping);

    for (const MappingNode& a : character.mapping.nodes)
        for (const MappingNode& b : character.mapping.nodes) {
            const bool apart = std::abs(a.position.y - b.position.y) >= nodeHeight ||
                               a.position.x + nodeWidth(a.type) <= b.position.x ||
                               b.position.x + nodeWidth(b.type) <= a.position.x;
            CHECK(apart == (a.id != b.id));
        }
}
