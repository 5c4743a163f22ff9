#include "core/sketch/limb_guess.hpp"

#include <algorithm>
#include <cmath>

namespace rigwright::sketch {
namespace {

/// A stroke that starts within this share of an end of the spine may carry the spine on, as a tail or a neck.
constexpr double endZone = 0.08;

Side sideOf(const SpineReading& spine, const LimbReading& limb)
{
    const Polyline gist = gistOf(limb.points);
    double surplus = 0; // The length that lies to the right, less the length to the left.
    for (std::size_t i = 1; i < gist.size(); ++i) {
        const double from = spine.toSpine(gist[i - 1]).x();
        const double to = spine.toSpine(gist[i]).x();
        if (const double span = std::abs(from) + std::abs(to); span > 0)
            surplus += (gist[i] - gist[i - 1]).norm() * (from + to) / span;
    }
    return surplus < 0 ? Side::Right : Side::Left;
}

/// Its greatest distance from the spine's line, for its size.
double spreadOf(const SpineReading& spine, const LimbReading& limb)
{
    double widest = 0;
    for (const Vec2& point : limb.points)
        widest = std::max(widest, std::abs(spine.toSpine(point).x()));
    return widest / extentOf(limb.points);
}

bool startsNearerPelvis(const SpineReading& spine, const LimbReading& limb)
{
    return spine.toSpine(limb.points.front()).y() < spine.length() / 2;
}

/// Whether it lies on the spine's line while others at that end stand off it, or is the odd one between two sides.
bool liesOnMidline(const SpineReading& spine, const LimbReading& limb, std::span<const LimbReading> limbs)
{
    const double spread = spreadOf(spine, limb);
    std::size_t sameSide = 0;
    std::size_t otherSide = 0;
    for (const LimbReading& other : limbs)
        if (startsNearerPelvis(spine, other) == startsNearerPelvis(spine, limb) &&
            spreadOf(spine, other) > std::max(2 * spread, 0.05))
            ++(sideOf(spine, other) == sideOf(spine, limb) ? sameSide : otherSide);
    if (spread < 0.03)
        return sameSide + otherSide > 0 || spine.toSpine(limb.points.back()).y() > spine.length();
    return spread < 0.15 && sameSide > 0 && sameSide == otherSide;
}

LimbKind kindInUpright(const SpineReading& spine, const LimbReading& limb, std::span<const LimbReading> limbs)
{
    const double reach = spine.toSpine(limb.points.back()).y();
    if (startsNearerPelvis(spine, limb))
        return reach < 0 && liesOnMidline(spine, limb, limbs) ? LimbKind::Tail : LimbKind::Leg;
    return reach > spine.length() && liesOnMidline(spine, limb, limbs) ? LimbKind::Head : LimbKind::Arm;
}

/// From its start to its end, with X towards the head.
Vec2 runOf(const SpineReading& spine, const LimbReading& limb)
{
    const Vec2 run = limb.points.back() - limb.points.front();
    return {run.x() * spine.facing(), run.y()};
}

/// Whether a stroke at one end of the spine carries on past it. `outward` is 1 at the head and -1 at the pelvis.
bool carriesOn(const SpineReading& spine, const LimbReading& limb, std::span<const LimbReading> limbs, double outward)
{
    if ((outward > 0 ? 1 - limb.place : limb.place) > endZone)
        return false;
    const Vec2 run = runOf(spine, limb);
    const double fromUpright = toDegrees(std::atan2(outward * run.x(), std::abs(run.y())));
    if (run.y() > 0)
        return fromUpright > (outward > 0 ? 30 : 20);
    // A splayed leg leans as far as a drooping tail does, but it reaches the ground.
    double deepest = 0;
    for (const LimbReading& other : limbs)
        deepest = std::max(deepest, limb.points.front().y() - other.points.back().y());
    return fromUpright > 60 || (outward < 0 && fromUpright > 20 && -run.y() < 0.75 * deepest);
}

LimbKind kindInProfile(const SpineReading& spine, const LimbReading& limb, std::span<const LimbReading> limbs)
{
    if (carriesOn(spine, limb, limbs, -1))
        return LimbKind::Tail;
    if (carriesOn(spine, limb, limbs, 1))
        return LimbKind::Head;
    return runOf(spine, limb).y() > 0 ? LimbKind::Wing : LimbKind::Leg;
}

double unlikeness(const SpineReading& spine, const LimbReading& left, const LimbReading& right)
{
    const auto gapAt = [&](double share) {
        return (spine.mirrored(pointAt(left.points, share)) - pointAt(right.points, share)).norm();
    };
    return 3 * gapAt(0) + gapAt(0.5) + gapAt(1);
}

} // namespace

LimbGuess guessLimb(const SpineReading& spine, const LimbReading& limb, std::span<const LimbReading> limbs)
{
    if (spine.stance == Stance::Profile)
        return {kindInProfile(spine, limb, limbs), Side::Left};
    return {kindInUpright(spine, limb, limbs), sideOf(spine, limb)};
}

void pairLimbs(const SpineReading& spine, std::span<LimbReading> limbs)
{
    struct Candidate {
        double unlikeness;
        LimbReading* left;
        LimbReading* right;
    };
    std::vector<Candidate> candidates;
    for (LimbReading& left : limbs)
        for (LimbReading& right : limbs)
            if (left.side == Side::Left && right.side == Side::Right && left.kind == right.kind)
                candidates.push_back({unlikeness(spine, left, right), &left, &right});
    std::ranges::stable_sort(candidates, {}, &Candidate::unlikeness);
    for (const Candidate& pair : candidates) {
        if (!pair.left->twin && !pair.right->twin) {
            pair.left->twin = pair.right->stroke;
            pair.right->twin = pair.left->stroke;
        }
    }
}

double guessHipPlace(const SpineReading& spine, std::span<const LimbReading> limbs)
{
    if (spine.stance != Stance::Profile || limbs.empty() ||
        std::ranges::count(limbs, LimbKind::Tail, &LimbReading::kind) > 0)
        return 0;
    // Any nearer the end is only the rump; any further on is a foreleg, with the hind legs still to be drawn.
    const LimbReading& hindmost = *std::ranges::min_element(limbs, {}, &LimbReading::place);
    return hindmost.kind == LimbKind::Leg && hindmost.place > 0.18 && hindmost.place < 0.55 ? hindmost.place : 0;
}

double headwardEvidence(const SpineReading& spine, std::span<const LimbReading> limbs)
{
    double evidence = 0;
    Eigen::AlignedBox1d legs;
    for (const LimbReading& limb : limbs) {
        const Vec2 run = runOf(spine, limb).normalized();
        if (carriesOn(spine, limb, limbs, -1) || carriesOn(spine, limb, limbs, 1))
            evidence += (limb.place < 0.5 ? 1 : -1) * (0.6 - run.y()); // A tail hangs, and a neck rises steeply.
        else if (run.y() > 0)
            evidence += (limb.place - 0.5) - 0.2 * run.x(); // Wings start at the shoulders and sweep back.
        else
            legs.extend(Eigen::Matrix<double, 1, 1>(limb.place));
    }
    // More of the spine is left over for the neck than behind the hips.
    return legs.isEmpty() ? evidence : evidence + (1 - legs.max().x()) - legs.min().x();
}

} // namespace rigwright::sketch
