#include "core/mapping/detect/reading.hpp"

#include "core/mapping/detect/body_plan.hpp"
#include "core/mapping/detect/degree.hpp"

#include <cmath>

namespace rigwright::detect {
namespace {

// What a reading gains for agreeing with the file. Files are seldom wrong about up and often wrong about the front.
constexpr double statedUpBonus = 0.5;
constexpr double principalUpBonus = 0.25;
constexpr double statedFrontVote = 0.5;
/// Which end is the front must not decide which way is up.
constexpr double facingWeight = 0.1;

/// A body that leans or turns less than this from one of the source's axes is only posed that way.
constexpr double snapRadians = toRadians(15);

bool isNear(const Vec3& a, const Vec3& b, double radians)
{
    return a.dot(b) > std::cos(radians);
}

std::optional<Vec3> principalNear(const Vec3& direction, double radians)
{
    Eigen::Index axis = 0;
    direction.cwiseAbs().maxCoeff(&axis);
    const Vec3 principal = Vec3::Unit(axis) * std::copysign(1.0, direction[axis]);
    return isNear(direction, principal, radians) ? std::optional(principal) : std::nullopt;
}

/// The ways up that the limbs suggest: along a pair to the body, and square to the ground that two pairs stand on.
std::vector<Vec3> upsFromLimbs(const Figure& figure, const Plane& plane, std::span<const Girdle> girdles)
{
    const auto middle = [](const Girdle& girdle, const auto& place) {
        return Vec3((place(girdle.members.front()) + place(girdle.members.back())) / 2);
    };
    const auto base = [](const Appendage& member) { return member.points[member.stem]; };
    const auto ankle = [](const Appendage& member) { return member.points[member.joints.end]; };
    const auto tip = [](const Appendage& member) { return member.points.back(); };

    std::vector<const Girdle*> longest;
    for (const Girdle& girdle : girdles)
        if (longest.size() < 3 && !girdle.bare && !girdle.loose && !girdle.alone() && girdle.jointed > 0.2)
            longest.push_back(&girdle);
    std::vector<Vec3> ups;
    for (const Girdle* girdle : longest) {
        for (const Girdle* other : longest) {
            const Vec3 square = plane.normal.cross(middle(*girdle, tip) - middle(*other, tip));
            if (other < girdle)
                ups.emplace_back(square * square.dot(figure.centre - middle(*girdle, tip)));
        }
    }
    for (const Girdle* girdle : longest)
        ups.emplace_back(middle(*girdle, base) - middle(*girdle, ankle));
    return ups;
}

std::vector<Vec3> candidateUps(const Figure& figure, const Plane& plane, std::span<const Girdle> girdles,
                               const Vec3& statedUp)
{
    const PartialSpace& fixed = figure.evidence.character.options.space;
    if (fixed.up)
        return {*fixed.up};
    std::vector<Vec3> ups;
    const auto add = [&](const Vec3& up, double apart) {
        const bool inPlane = std::abs(up.dot(plane.normal)) < std::sin(2 * snapRadians);
        const bool allowed = !fixed.front || std::abs(up.dot(*fixed.front)) < std::sin(snapRadians);
        if (inPlane && allowed &&
            std::ranges::none_of(ups, [&](const Vec3& known) { return isNear(known, up, apart); }))
            ups.push_back(up);
    };
    const auto addAxes = [&](const Mat3& axes, double lean) {
        for (const double sign : {1.0, -1.0})
            for (const auto& axis : axes.colwise())
                if (axis.norm() > 0 && std::abs(axis.normalized().dot(plane.normal)) < std::sin(lean))
                    add(sign * axis.normalized(), snapRadians);
    };
    add(statedUp, snapRadians);
    addAxes(Mat3::Identity(), snapRadians);
    // A rig that has been turned as a whole carries its own axes in its root.
    addAxes(figure.pose[figure.roots.front()].linear(), toRadians(3));
    for (const Vec3& up : upsFromLimbs(figure, plane, girdles))
        if (const Vec3 inPlane = rejectFrom(up, plane.normal); inPlane.norm() > 1e-6)
            add(inPlane.normalized(), snapRadians);
    if (ups.empty()) {
        const Vec3 across = fixed.front.value_or(plane.normal);
        ups.push_back(directionOr(rejectFrom(statedUp, across), across.unitOrthogonal()));
    }
    return ups;
}

/// Both ways along the mirror plane, or the one that the user has fixed.
std::vector<Axes> candidateAxes(const PartialSpace& fixed, const Plane& plane, const Vec3& up)
{
    if (fixed.front) {
        const SourceSpace space = overlay({.up = up, .front = up.unitOrthogonal()}, fixed);
        return {{space.up, space.front}};
    }
    Vec3 front = directionOr(plane.normal.cross(up), up.unitOrthogonal());
    if (const auto principal = principalNear(front, snapRadians))
        front = rejectFrom(*principal, up).normalized();
    return {{up, front}, {up, -front}};
}

double expectation(const Vec3& up, const Vec3& statedUp, const Symmetry& symmetry)
{
    // An axis that a cleanly mirrored rig leans away from is not one that it was built on.
    const double square = ramp(std::abs(up.dot(symmetry.plane.normal)), std::sin(toRadians(8)), std::sin(toRadians(1)));
    const double credit = atMost(ramp(symmetry.score, 0.7, 0.85), square);
    if (isNear(up, statedUp, 1e-3))
        return credit * (statedUpBonus + principalUpBonus);
    return principalNear(up, 1e-3) ? credit * principalUpBonus : 0;
}

} // namespace

Reading readFigure(const Figure& figure)
{
    const Character& character = figure.evidence.character;
    const SourceSpace stated = overlay(overlay({}, character.source.statedSpace), character.options.space);
    const std::array expectedNormals{stated.up.cross(stated.front), stated.front, stated.up};

    Reading best;
    double bestScore = -HUGE_VAL;
    for (const Symmetry& symmetry : findSymmetries(figure, expectedNormals)) {
        const std::vector<Girdle> girdles = findGirdles(figure, symmetry);
        for (const Vec3& up : candidateUps(figure, symmetry.plane, girdles, stated.up)) {
            const std::vector<Axes> choices = candidateAxes(character.options.space, symmetry.plane, up);
            std::vector<double> standing;
            std::vector<double> facing;
            for (const Axes& axes : choices) {
                const BodyPlan plan = planBody(View(figure, symmetry, girdles, axes));
                standing.push_back(plan.standing);
                facing.push_back(plan.facing + plan.standing +
                                 (isNear(axes.front, stated.front, snapRadians) ? statedFrontVote : 0));
            }
            const std::size_t chosen = facing.back() > facing.front() ? choices.size() - 1 : 0;
            const double margin = choices.size() == 1 ? HUGE_VAL : std::abs(facing.back() - facing.front());
            const double askew = std::abs(choices[chosen].left().dot(symmetry.plane.normal));
            const double fitness = 2 * symmetry.score * atMost(0.8, askew) + standing[chosen];
            const double expected = expectation(up, stated.up, symmetry);
            if (const double score = fitness + expected + facingWeight * std::min(facing[chosen], 3.0);
                score > bestScore) {
                bestScore = score;
                best = {symmetry, girdles, choices[chosen], fitness, expected, margin};
            }
        }
    }
    return best;
}

} // namespace rigwright::detect
