#include "core/ik/chain_shape.hpp"
#include "tests/core/pose/posing_rig.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/random.hpp"

using namespace rigwright;
using namespace rigwright::test;

namespace {

ChainShape solved(ChainShape shape, const Vec3& goal, BendStyle style = BendStyle::Fold,
                  const Vec3& normal = Vec3::UnitX())
{
    solveChain(shape, goal, normal, style);
    return shape;
}

/// Each segment is the old one, turned as the solver says. So lengths are kept and all is finite.
bool isTurnOf(const ChainShape& after, const ChainShape& before)
{
    bool sound = isNear(after.points.front(), before.points.front(), 1e-12);
    for (std::size_t i = 0; i < before.turns.size(); ++i)
        sound = sound && std::abs(after.turns[i].norm() - 1) < 1e-9 &&
                isNear(after.turns[i] * before.segment(i), after.segment(i), 1e-9);
    return sound;
}

ChainShape hanging(std::size_t bones)
{
    std::vector<Vec3> points;
    for (std::size_t i = 0; i <= bones; ++i)
        points.emplace_back(0, -static_cast<double>(i) / static_cast<double>(bones), 0);
    return ChainShape(points);
}

/// The widest turn that any segment makes from one goal on the path to the next.
double widestStepDegrees(const ChainShape& shape, BendStyle style, const std::function<Vec3(double)>& path)
{
    double widest = 0;
    ChainShape before = solved(shape, path(0), style);
    for (int step = 1; step <= 2000; ++step) {
        const ChainShape now = solved(shape, path(step / 2000.0), style);
        for (std::size_t i = 0; i < now.turns.size(); ++i)
            widest = std::max(widest, now.turns[i].angularDistance(before.turns[i]));
        before = now;
    }
    return toDegrees(widest);
}

} // namespace

TEST_CASE("Any chain reaches any goal taken from a real pose", "[ik][property]")
{
    for (unsigned seed = 0; seed < 3000; ++seed) {
        CAPTURE(seed);
        std::mt19937 random(seed);
        std::vector<Vec3> points{randomVector(random)};
        Vec3 goal = points.front();
        const Vec3 drift = randomVector(random).normalized();
        const double crookedness = std::array{0.0, 0.1, 1.0, 10.0}.at(randomBelow(random, 4));
        for (std::size_t bones = 1 + randomBelow(random, 9); bones > 0; --bones) {
            const double length = randomBelow(random, 12) == 0 ? 0 : randomBetween(random, 0.02, 0.5);
            const Vec3 segment = (drift + randomVector(random) * crookedness).normalized() * length;
            points.emplace_back(points.back() + segment);
            goal += randomRotation(random) * segment;
        }
        const ChainShape shape(points);

        const ChainShape answer =
            solved(shape, goal, static_cast<BendStyle>(seed % 3), randomVector(random).normalized());

        REQUIRE(isNear(answer.points.back(), goal));
        REQUIRE(isTurnOf(answer, shape));
    }
}

TEST_CASE("Two bones of 3 and 4 make a right angle at a reach of 5 and bend the way of their plane", "[ik]")
{
    const ChainShape leg({{0, 0, 0}, {0, -3, 0}, {0, -7, 0}});
    CHECK(isNear(solved(leg, {0, -5, 0}).points[1], {0, -1.8, 2.4}));
    CHECK(isNear(solved(leg, {0, -5, 0}, BendStyle::Fold, -Vec3::UnitX()).points[1], {0, -1.8, -2.4}));
}

TEST_CASE("A goal at the end itself changes nothing", "[ik]")
{
    const ChainShape knockKnee({{0, 0, 0}, {-0.02, -0.4, 0.01}, {0, -0.8, 0}});
    const ChainShape hindLeg({{0, 0, 0}, {0, -0.2, 0.1}, {0.01, -0.35, -0.08}, {0, -0.5, -0.05}});
    for (const ChainShape& shape : {knockKnee, hindLeg})
        for (const BendStyle style : {BendStyle::Fold, BendStyle::Curve})
            for (const Quat& turn : solved(shape, shape.points.back(), style).turns)
                CHECK(turn.angularDistance(Quat::Identity()) < 1e-6);
}

TEST_CASE("A spine of two bones that is bent against its plane stays bent that way", "[ik]")
{
    const ChainShape spine({{0, 0, 0}, {0, 1.8, 2.4}, {0, 5, 0}});
    CHECK(isNear(solved(spine, {0, 5, 0}, BendStyle::Curve).points[1], {0, 1.8, 2.4}));
    CHECK(isNear(solved(spine, {0, 5, 0}, BendStyle::Fold).points[1], {0, 1.8, -2.4}));
}

TEST_CASE("A hind leg keeps its zigzag and a flipped plane reverses it", "[ik]")
{
    const ChainShape leg({{0, 0, 0}, {0, -0.2, 0.1}, {0, -0.35, -0.08}, {0, -0.5, -0.05}});
    const auto bendAt = [](const ChainShape& shape, std::size_t joint) {
        return shape.segment(joint - 1).cross(shape.segment(joint)).x();
    };
    for (const double drop : {0.3, 0.55}) {
        const ChainShape folded = solved(leg, {0, -drop, 0});
        CHECK((bendAt(folded, 1) > 0 && bendAt(folded, 2) < 0));
        const ChainShape flipped = solved(leg, {0, -drop, 0}, BendStyle::FoldReversed, -Vec3::UnitX());
        CHECK((bendAt(flipped, 1) < 0 && bendAt(flipped, 2) > 0));
    }
}

TEST_CASE("A tail curves evenly towards its goal on either side", "[ik]")
{
    for (const double side : {-1.0, 1.0}) {
        const ChainShape tail = solved(hanging(6), {0, -0.75, 0.5 * side}, BendStyle::Curve);
        for (std::size_t joint = 1; joint < 6; ++joint) {
            CHECK(tail.segment(joint - 1).cross(tail.segment(joint)).x() * side < 0);
            CHECK(toDegrees(angleBetween(tail.segment(joint - 1), tail.segment(joint))) == Approx(15).margin(6));
        }
    }
}

TEST_CASE("Degenerate chains and goals give a finite answer", "[ik]")
{
    const Vec3 o = Vec3::Zero();
    const Vec3 down(0, -1, 0);
    for (const ChainShape& shape :
         {hanging(1), hanging(2), hanging(5), ChainShape({o}), ChainShape({o, o, o}), ChainShape({o, o, o, o}),
          ChainShape({o, o, down}), ChainShape({o, down, down}), ChainShape({o, down, o})})
        for (const Vec3& goal : {o, down, Vec3(-down), Vec3(down * 1e6), Vec3(0.5, 0, 0), Vec3(0, 0, 0.5)})
            for (const Vec3& normal : {Vec3(1, 0, 0), down})
                for (const BendStyle style : {BendStyle::Fold, BendStyle::FoldReversed, BendStyle::Curve})
                    REQUIRE(isTurnOf(solved(shape, goal, style, normal), shape));
}

TEST_CASE("A goal out of reach straightens the chain towards it", "[ik]")
{
    for (const std::size_t bones : {2, 5})
        CHECK(isNear(solved(hanging(bones), {30, 0, 40}, BendStyle::Curve).points.back(), {0.6, 0, 0.8}));
}

TEST_CASE("Nothing flips as a goal passes the pole or the normal or goes out of reach", "[ik]")
{
    const std::size_t bones = GENERATE(2, 3, 6);
    const BendStyle style = GENERATE(BendStyle::Fold, BendStyle::Curve);
    CAPTURE(bones, style);
    const auto arcThrough = [](const Vec3& middle) {
        return [=](double t) {
            return Vec3(0.7 * (middle * std::sin(5 * t - 2.5) - Vec3::UnitY() * std::cos(5 * t - 2.5)));
        };
    };
    CHECK(widestStepDegrees(hanging(bones), style, arcThrough(Vec3::UnitZ())) < 5);
    CHECK(widestStepDegrees(hanging(bones), style, arcThrough(Vec3::UnitX())) < 5);
    CHECK(widestStepDegrees(hanging(bones), style, [](double t) { return Vec3(0.1, -0.3 - t, 0.1); }) < 5);
}
