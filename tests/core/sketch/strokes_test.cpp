#include "core/project/validate.hpp"
#include "core/sketch/figure.hpp"
#include "tests/core/sketch/sketches.hpp"
#include "tests/support/catch.hpp"

using namespace rigwright;
using namespace rigwright::sketch;
using namespace rigwright::test;

TEST_CASE("A loop that is drawn with the limb tool is a flat bone", "[sketch]")
{
    const Polyline circle = ovalAt({0, 1.87}, {0.13, 0.13});
    Polyline overshot = circle;
    overshot.insert(overshot.end(), circle.begin() + 1, circle.begin() + 6);
    for (const Polyline& head : {circle, slice(circle, 0, 0.93), overshot}) {
        Sketch drawn = sketchOf(spineDrawnDownward, {armDrawnInward, head});
        CHECK(read(drawn).limbs.size() == 1);
        CHECK(read(drawn).outline(FlatBone::Skull) != nullptr);
        CHECK(valueOf(drawDepth(drawn, StrokeKind::Limb, head)) == StrokeId{2});
    }
    const Polyline handOnHip{{0, 1.46}, {0.3, 1.25}, {0.05, 1.05}};
    CHECK(read(sketchOf(spineDrawnDownward, {handOnHip})).limbs.size() == 1);
}

TEST_CASE("A spine drawn from the tail's tip has its hips at the hind legs", "[sketch]")
{
    const Character lizard =
        makeFigure(sketchOf({{-1, 0.6}, {1, 1}}, {{{-0.3, 0.74}, {-0.3, 0.1}}, {{0.5, 0.9}, {0.5, 0.1}}}));
    CHECK(messagesOf(validate(lizard)).empty());
    CHECK(limbNames(lizard) == "Head LeftFrontLeg LeftHindLeg RightFrontLeg RightHindLeg Tail");
    CHECK(jointAt(lizard, "Hips").z() == Approx(jointAt(lizard, "LeftHindUpperLeg").z()).margin(1e-6));
    CHECK(jointAt(lizard, "Hips").z() - jointAt(lizard, "Tail_5").z() == Approx(0.7 * 4 / 5));
    CHECK(jointAt(lizard, "LeftFrontUpperLeg").z() - jointAt(lizard, "Hips").z() == Approx(0.8));

    for (const Polyline& leg : {horseLimbs[0], horseLimbs[2]})
        CHECK(countLimbs(makeFigure(sketchOf(levelSpine, {leg})), LimbKind::Tail) == 0);
}

TEST_CASE("A grazing animal's head is the lower end if the other strokes say so", "[sketch]")
{
    const Polyline spine{{-0.5, 1}, {0.3, 1}, {0.75, 0.6}};
    const Polyline hindLeg{{-0.45, 1}, {-0.45, 0.2}};
    const Polyline foreleg{{0.25, 1}, {0.25, 0.2}};
    const auto pelvisWith = [&](const std::vector<Polyline>& strokes) {
        return read(sketchOf(spine, strokes)).spine->points.front();
    };
    CHECK(pelvisWith({}) == spine.back());
    CHECK(pelvisWith({hindLeg, foreleg, {{-0.5, 1}, {-0.8, 0.85}}}) == spine.front());
    CHECK(pelvisWith({hindLeg, foreleg, ovalAt({0.82, 0.53}, {0.12, 0.12})}) == spine.front());
    // An outline that a leg grows from is no skull.
    CHECK(pelvisWith({{{0.75, 0.6}, {0.75, 0.2}}, ovalAt({0.78, 0.57}, {0.12, 0.12})}) == spine.back());
}

TEST_CASE("One stroke from foot to foot is two limbs, however roughly it is drawn", "[sketch]")
{
    const auto limbsOf = [](const Polyline& spine, const Polyline& line) {
        return read(sketchOf(spine, {line})).limbs;
    };
    // The point of the V falls short of the spine, to one side of it, or on it with the feet together.
    for (const auto& [apex, spread] : {std::pair(Vec2(0, 0.83), 0.2), {Vec2(0.02, 0.9), 0.3}, {Vec2(0, 0.95), 0.06}}) {
        const auto legs = limbsOf(spineDrawnDownward, {{-spread, 0.1}, apex, {spread, 0.1}});
        REQUIRE(legs.size() == 2);
        CHECK(legs[0].twin == legs[1].stroke);
        CHECK(legs[0].kind == LimbKind::Leg);
        CHECK((legs[1].points.front() - apex).norm() < 1e-3);
    }
    const auto arms = limbsOf(spineDrawnDownward, {{-0.3, 1.5}, {0.7, 1.5}});
    REQUIRE(arms.size() == 2);
    CHECK(lengthOf(arms[0].points) == Approx(0.3));
    CHECK(limbsOf(spineDrawnDownward, {{-0.1, 1.5}, {0.7, 1.5}}).size() == 1);

    for (const double top : {0.9, 1.0, 1.05}) {
        const auto legs = limbsOf(levelSpine, {{-0.7, 0}, {-0.5, top}, {-0.3, 0}});
        CHECK(std::ranges::count(legs, LimbKind::Leg, &LimbReading::kind) == 2);
    }
    CHECK(limbsOf(levelSpine, {{-0.5, 1.1}, {-0.5, 0.1}}).size() == 1);
}

TEST_CASE("A limb that is traced over replaces the old one, but its neighbours do not", "[sketch]")
{
    Sketch drawn = bipedSketch();
    REQUIRE(chooseLimbKind(drawn, StrokeId{1}, LimbKind::Wing));
    const Polyline leg{{0.01, 0.93}, {0.07, 0.5}, {0.08, 0.15}};
    CHECK(valueOf(drawStroke(drawn, StrokeKind::Limb, leg)) == StrokeId{2});
    CHECK(drawn.strokes[2].points == leg);
    CHECK(valueOf(drawStroke(drawn, StrokeKind::Limb, armDrawnInward)) == StrokeId{1});
    CHECK(limbNames(makeFigure(drawn)) == "Head LeftLeg LeftWing RightLeg RightWing");

    CHECK(sketchOf(spineDrawnDownward, {{{0, 0.95}, {0.03, 0.08}}, {{0, 0.95}, {-0.03, 0.08}}}).strokes.size() == 3);
    CHECK(sketchOf(spineDrawnDownward, {straightLeg, {{0, 0.95}, {0, 0.3}}}).strokes.size() == 3);
    CHECK(sketchOf(levelSpine, {{{0, 1}, {0, 0.1}}, {{0.08, 1}, {0.08, 0.1}}}).strokes.size() == 3);
}
