#include "core/character/skinning.hpp"
#include "core/mapping/detect/auto_map.hpp"
#include "core/mapping/edits/option_edits.hpp"
#include "core/pose/poser.hpp"
#include "core/project/fixes.hpp"
#include "core/project/validate.hpp"
#include "core/rig/bone_editing.hpp"
#include "resources/samples/samples.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/disturb.hpp"
#include "tests/support/mapped_figure.hpp"

using namespace rigwright;
using namespace rigwright::test;
using Catch::Contains;

namespace {

using Pitfalls = std::vector<Pitfall>;

Pitfalls pitfallsOf(const Character& character)
{
    Pitfalls pitfalls;
    std::ranges::transform(findPitfalls(character), std::back_inserter(pitfalls), &Finding::pitfall);
    return pitfalls;
}

Character mappedHuman()
{
    Character human = sampleHuman();
    autoMap(human);
    return human;
}

/// Where the first mesh's vertices are part of the way through the first clip.
std::vector<Vec3> walkingSkin(const Character& character)
{
    const Posed posed = Poser(character).pose({.clip = ClipTime{ClipIndex{0}, 0.3}, .extractRoll = false});
    return skinnedPositions(character.meshes[0], posed.bones, characterFromSource(character.space));
}

double widestGap(const std::vector<Vec3>& a, const std::vector<Vec3>& b)
{
    double gap = 0;
    for (std::size_t vertex = 0; vertex < a.size(); ++vertex)
        gap = std::max(gap, (a[vertex] - b.at(vertex)).norm());
    return gap;
}

} // namespace

TEST_CASE("The samples have nothing that a crowd trips on", "[check]")
{
    Character animal = sampleAnimal();
    autoMap(animal);

    CHECK(messagesOf(validate(mappedHuman())).empty());
    CHECK(messagesOf(validate(animal)).empty());
}

TEST_CASE("A person in the wrong unit is reported and read again in the right one", "[check]")
{
    Character human = mappedHuman();
    const auto [unit, word] = GENERATE(std::pair(100.0, "too large"), std::pair(0.01, "too small"));
    REQUIRE(setUnit(human, unit));
    CHECK_THAT(messagesOf(validate(human)), Contains(word));

    CHECK(valueOf(fixAll(human)).size() == 1);

    CHECK(human.space.metresPerUnit == 1);
    CHECK(pitfallsOf(human).empty());
}

TEST_CASE("Limbs under the neck and the spine are moved with no change to the walk", "[check]")
{
    Character human = mappedHuman();
    const auto rootOf = [&](const char* name) {
        const MappingNode& node = nodeNamed(human, name);
        return node.auxiliary.value_or(*node.extension).first;
    };
    valueOf(reparentBone(human, rootOf("LeftArm"), rootOf("Head")));
    valueOf(reparentBone(human, rootOf("RightLeg"), rootOf("Spine")));
    REQUIRE_THAT(pitfallsOf(human), Catch::UnorderedEquals(Pitfalls{Pitfall::ArmUnderNeck, Pitfall::LegUnderSpine}));

    CHECK(valueOf(fixAll(human)).size() == 2);

    CHECK(human.skeleton[rootOf("LeftArm")].parent == nodeNamed(human, "Spine").extension->last);
    CHECK(human.skeleton[rootOf("RightLeg")].parent == rootOf("Pelvis"));
    CHECK(widestGap(walkingSkin(human), walkingSkin(mappedHuman())) < 2e-3);
}

TEST_CASE("Scale above the root and on a bone is baked with no change to the walk", "[check]")
{
    Character human = underRoots(sampleHuman(), 1);
    for (Bone* bone : {&human.skeleton[BoneIndex{0}], &human.skeleton[boneNamed(human, "LeftHand")]})
        for (Transform* pose : {&bone->parentFromBone, &bone->source.saved, &bone->source.orient, &bone->source.bind})
            pose->scale *= 1.5;
    autoMap(human);
    REQUIRE(pitfallsOf(human) == Pitfalls{Pitfall::ScaleAboveRoot, Pitfall::ScaleOnBones});
    const auto before = walkingSkin(human);

    valueOf(fixAll(human));

    CHECK(pitfallsOf(human).empty());
    CHECK(widestGap(walkingSkin(human), before) < 1e-4);
}

TEST_CASE("A mesh that no bone moves is skinned so that it walks along", "[check]")
{
    Character human = mappedHuman();
    const auto skinned = walkingSkin(human);
    for (SkinJoint& joint : human.meshes[0].joints)
        joint = {};
    REQUIRE(pitfallsOf(human) == Pitfalls{Pitfall::UnskinnedMesh});
    const double leftBehind = widestGap(walkingSkin(human), skinned);

    valueOf(fixAll(human));

    CHECK(pitfallsOf(human).empty());
    CHECK(widestGap(walkingSkin(human), skinned) < leftBehind / 3);
}

TEST_CASE("A doubtful limb is accepted only when asked and a missing file cannot be fixed", "[check]")
{
    Character figure = mappedFigure();
    figure.mapping.nodes.back().assessment = Assessment{0.599, "a guess"};
    figure.source = {.file = "/gone/hero.fbx"};
    figure.sourceMissing = true;
    CHECK_THAT(messagesOf(validate(figure)), Contains("only 59% sure") && Contains("'hero.fbx' cannot be read"));

    CHECK(valueOf(fixAll(figure)).empty());
    REQUIRE(pitfallsOf(figure) == Pitfalls{Pitfall::MissingGeometry, Pitfall::DoubtfulLimb});
    CHECK_FALSE(applyFix(figure, findPitfalls(figure)[0]));
    CHECK(applyFix(figure, findPitfalls(figure)[1]));

    CHECK(pitfallsOf(figure) == Pitfalls{Pitfall::MissingGeometry});
}
