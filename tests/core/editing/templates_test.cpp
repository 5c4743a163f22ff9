#include "core/formats/common/files.hpp"
#include "core/formats/rigw/template_file.hpp"
#include "core/mapping/detect/auto_map.hpp"
#include "core/mapping/edits/edits.hpp"
#include "core/project/validate.hpp"
#include "resources/samples/samples.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/lookup.hpp"

using namespace rigwright;
using namespace rigwright::test;
using Catch::Contains;

namespace {

MappingTemplate bundled(const std::string& name)
{
    const std::filesystem::path file = TEMPLATE_FOLDER "/" + name + ".json";
    return readTemplate(readFile(file).value(), file).value();
}

/// The number of effectors on each limb of a kind.
std::vector<std::size_t> effectorCounts(const MappingTemplate& plan, LimbKind kind)
{
    std::vector<std::size_t> counts;
    for (const MappingNode* limb : nodesOfType(plan.mapping, NodeType::Limb))
        if (limb->kind == kind)
            counts.push_back(childrenOf(plan.mapping, limb->id).size());
    return counts;
}

constexpr std::string_view versionOne = R"({"format": "rigwright-template", "version": 1, "name": "Bird", "nodes": [
    {"name": "Pelvis", "type": "pelvis"},
    {"name": "A", "type": "limb", "parent": "Pelvis", "kind": "wing", "side": "left", "twin": "B"},
    {"name": "B", "type": "limb", "parent": "Pelvis", "kind": "wing", "side": "right", "twin": "A"}]})";

std::string faultAfter(std::string_view from, std::string_view to)
{
    std::string text(versionOne);
    return describe(readTemplate(text.replace(text.find(from), from.size(), to), "bird.json").error());
}

} // namespace

TEST_CASE("The bundled templates have the limbs of a biped and a quadruped", "[templates]")
{
    using Counts = std::vector<std::size_t>;
    const MappingTemplate biped = bundled("biped");
    CHECK(effectorCounts(biped, LimbKind::Leg) == Counts{1, 1});
    CHECK(effectorCounts(biped, LimbKind::Arm) == Counts{5, 5});
    CHECK(effectorCounts(biped, LimbKind::Head) == Counts{0});
    const MappingTemplate quadruped = bundled("quadruped");
    CHECK(effectorCounts(quadruped, LimbKind::Leg) == Counts{1, 1, 1, 1});
    CHECK(effectorCounts(quadruped, LimbKind::Head) == Counts{0});
    CHECK(effectorCounts(quadruped, LimbKind::Tail) == Counts{1});
}

TEST_CASE("A template needs an empty mapping", "[templates]")
{
    Mapping mapping;
    REQUIRE(applyTemplate(mapping, bundled("biped")));
    CHECK_THAT(applyTemplate(mapping, bundled("quadruped")).error().cause, Contains("empty"));
}

TEST_CASE("Filling a biped keeps the chain that was assigned by hand", "[templates]")
{
    Character human = sampleHuman();
    REQUIRE(applyTemplate(human.mapping, bundled("biped")));
    REQUIRE(
        assignChain(human, nodeNamed(human, "Head").id, ChainRole::Extension, std::array{boneNamed(human, "Head")}));

    REQUIRE(assignChain(human, nodeNamed(human, "LeftArm").id, ChainRole::Auxiliary,
                        std::array{boneNamed(human, "UpperChest")}));

    CHECK(fillFromDetection(human).value() == 0);

    CHECK(namesIn(human, nodeNamed(human, "LeftArm").auxiliary) == Names{"UpperChest"});
    CHECK(namesIn(human, nodeNamed(human, "Head").extension) == Names{"Head"});
    CHECK(namesIn(human, nodeNamed(human, "RightLeg").extension) ==
          Names{"RightUpperLeg", "RightLowerLeg", "RightFoot"});
    CHECK(namesIn(human, nodeNamed(human, "LeftRing").extension).front() == "LeftRing1");
    CHECK(findRollBone(human.mapping, boneNamed(human, "LeftForearmTwist")));
    CHECK_FALSE(hasErrors(validate(human)));
}

TEST_CASE("Filling a quadruped tells front legs from hind and gives the tail its tip", "[templates]")
{
    Character animal = sampleAnimal();
    REQUIRE(applyTemplate(animal.mapping, bundled("quadruped")));

    CHECK(fillFromDetection(animal).value() == 0);

    CHECK(namesIn(animal, nodeNamed(animal, "LeftFrontLeg").extension).back() == "LeftFrontFoot");
    CHECK(namesIn(animal, nodeNamed(animal, "RightHindLeg").extension).back() == "RightHindFoot");
    CHECK(namesIn(animal, nodeNamed(animal, "TailTip").extension) == Names{"Tail5"});
    CHECK_FALSE(hasErrors(validate(animal)));
}

TEST_CASE("A template made from a mapping reads back from its own text", "[templates]")
{
    Character human = sampleHuman();
    autoMap(human);
    const std::string text = writeTemplate(templateFrom(human.mapping, "My \"own\" <b>人").value());

    const MappingTemplate read = readTemplate(text, "own.json").value();

    CHECK(read.name == "My \"own\" <b>人");
    CHECK(read.mapping.nodes.size() == human.mapping.nodes.size());
    CHECK(std::ranges::none_of(read.mapping.nodes, [](const MappingNode& node) { return node.extension.has_value(); }));
    CHECK(writeTemplate(read) == text);
}

TEST_CASE("A version 1 template opens and a damaged one is refused with the place", "[templates]")
{
    const Mapping bird = readTemplate(versionOne, "bird.json").value().mapping;
    CHECK(findNode(bird, "A")->twin == findNode(bird, "B")->id);
    CHECK(findNode(bird, "B")->kind == LimbKind::Wing);

    CHECK_THAT(faultAfter("\"version\": 1", "\"version\": 2"), Contains("bird.json") && Contains("newer"));
    CHECK_THAT(faultAfter("\"wing\"", "\"fin\""), Contains("nodes[1].kind"));
    CHECK_THAT(faultAfter("\"parent\": \"Pelvis\"", "\"parent\": \"Hips\""), Contains("no node is named 'Hips'"));
    CHECK_THAT(faultAfter("\"parent\": \"Pelvis\"", "\"parent\": \"B\""),
               Contains("limb 'A'") && Contains("hangs from"));
}
