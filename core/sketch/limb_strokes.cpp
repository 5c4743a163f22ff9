#include "core/sketch/limb_strokes.hpp"

#include "core/sketch/limb_guess.hpp"

#include <algorithm>
#include <cmath>

namespace rigwright::sketch {
namespace {

/// A part that is less than this share of its line is only the pen overshooting the spine.
constexpr double leastPart = 0.2;

/// For a line with its ends on the two sides of the spine: where it crosses nearest to it, or the point of a V there.
double crossingOf(const Polyline& line, const SpineReading& spine)
{
    std::vector<Vec2> crossings;
    for (std::size_t i = 1; i < line.size(); ++i) {
        const double from = spine.toSpine(line[i - 1]).x();
        const double to = spine.toSpine(line[i]).x();
        if ((from < 0) != (to < 0))
            crossings.emplace_back(line[i - 1] + (line[i] - line[i - 1]) * (from / (from - to)));
    }
    const Vec2 crossing = std::ranges::min(crossings, {}, [&](const Vec2& at) { return distanceTo(spine.points, at); });
    const Polyline gist = gistOf(line);
    const double share = nearestShare(gist, crossing);
    const auto bend = sharpestBend(gist, share - 0.15, share + 0.15);
    const Vec2 corner = bend && std::abs(bend->radians) > toRadians(100) ? pointAt(gist, bend->share) : crossing;
    return nearestShare(line, std::abs(spine.toSpine(corner).x()) < 0.1 * spine.length() ? corner : crossing);
}

/// For a line with both ends on one side of the spine: where it reaches furthest towards the other.
double apexOf(const Polyline& line, const SpineReading& spine)
{
    const double side = spine.toSpine(line.front()).x();
    return nearestShare(line, std::ranges::min(line, {}, [&](const Vec2& at) { return side * spine.toSpine(at).x(); }));
}

bool liesAlong(const Polyline& shorter, const Polyline& longer)
{
    constexpr int samples = 12;
    const double size = extentOf(longer);
    if (extentOf(shorter) < 0.6 * size)
        return false;
    double total = 0;
    for (int i = 0; i < samples; ++i) {
        const double gap = distanceTo(longer, pointAt(shorter, i / (samples - 1.0)));
        if (gap > 0.12 * size)
            return false;
        total += gap;
    }
    return total / samples < 0.05 * size;
}

} // namespace

std::optional<double> partingOf(const Polyline& line, const SpineReading& spine)
{
    const bool upright = spine.stance == Stance::Upright;
    const bool crosses = spine.toSpine(line.front()).x() * spine.toSpine(line.back()).x() < 0;
    if (upright && !crosses)
        return std::nullopt;
    const double share = crosses ? crossingOf(line, spine) : apexOf(line, spine);
    const auto gapAt = [&](double at) { return distanceTo(spine.points, pointAt(line, at)) / spine.length(); };
    // An animal's spine is longer beside its limbs than a person's.
    const bool passesBody = gapAt(share) < (upright ? 0.4 : 0.25);
    const bool endsAreFree = std::min(gapAt(0), gapAt(1)) > gapAt(share) + (upright ? 0.25 : 0.15);
    return passesBody && endsAreFree && std::min(share, 1 - share) > leastPart ? std::optional(share) : std::nullopt;
}

bool isSameLimb(const Reading& reading, const LimbReading& one, const LimbReading& other)
{
    if (!(extentOf(one.points) < extentOf(other.points) ? liesAlong(one.points, other.points)
                                                        : liesAlong(other.points, one.points)))
        return false;
    // Two legs that stand together, and a tail between them, are as close as a tracing is.
    const LimbGuess first = guessLimb(*reading.spine, one, reading.limbs);
    const LimbGuess second = guessLimb(*reading.spine, other, reading.limbs);
    const bool single = first.kind == LimbKind::Tail || first.kind == LimbKind::Head;
    return first.kind == second.kind && (single || first.side == second.side);
}

} // namespace rigwright::sketch
