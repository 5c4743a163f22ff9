#include "core/character/compact_copy.hpp"
#include "core/character/validate.hpp"
#include "core/check/fixes.hpp"
#include "core/mapping/auto_map.hpp"
#include "core/mapping/option_edits.hpp"
#include "resources/samples/samples.hpp"
#include "tests/support/mapped_figure.hpp"

#include <catch2/catch.hpp>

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

TEST_CASE("A doubtful limb is accepted only when asked and a missing file cannot be fixed", "[check]")
{
    Character figure = mappedFigure();
    figure.mapping.nodes.back().assessment = Assessment{0.599, "a guess"};
    figure.source = {.file = "/gone/hero.fbx", .missing = true};
    CHECK_THAT(messagesOf(validate(figure)), Contains("only 59% sure") && Contains("'hero.fbx' cannot be read"));

    CHECK(valueOf(fixAll(figure)).empty());
    REQUIRE(pitfallsOf(figure) == Pitfalls{Pitfall::MissingGeometry, Pitfall::DoubtfulLimb});
    CHECK_FALSE(applyFix(figure, findPitfalls(figure)[0]));
    CHECK(applyFix(figure, findPitfalls(figure)[1]));

    CHECK(pitfallsOf(figure) == Pitfalls{Pitfall::MissingGeometry});
}

TEST_CASE("A compact copy gives back its own character whatever it shares with", "[check]")
{
    const Character first = editedFigure();
    Character second = first;
    second.skeleton[boneNamed(first, "Head")].name = "Skull";
    second.mapping.nodes.pop_back();
    const Character third = mappedHuman();

    const CompactCopy a(first);
    const CompactCopy b(second, &a);
    const CompactCopy c(third, &b);

    CHECK(a.restore() == first);
    CHECK(b.restore() == second);
    CHECK(c.restore() == third);
    CHECK(CompactCopy(first, &c).restore() == first);
}
