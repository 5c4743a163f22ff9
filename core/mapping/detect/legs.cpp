#include "core/mapping/detect/legs.hpp"

#include "core/mapping/detect/degree.hpp"

#include <cmath>

namespace rigwright::detect {
namespace {

constexpr double leastFirstLegs = 0.3;
constexpr double leastFurtherLegs = 0.45;

double heightOf(const Stance& stance)
{
    return std::max({stance.base.y() - stance.low, stance.descent * stance.length(), 0.3 * stance.length()});
}

/// Whether two girdles are built and held alike, as an insect's legs are.
double kinship(const Stance& a, const Stance& b)
{
    const Girdle& first = *a.girdle;
    const Girdle& second = *b.girdle;
    return ramp(likeness(first.length, second.length), 0.45, 0.65) * ramp(likeness(first.skin, second.skin), 0.2, 0.4) *
           ramp(likeness(first.segments, second.segments), 0.35, 0.55) *
           ramp(std::abs(a.spread - b.spread), 0.75, 0.5) * ramp(std::abs(a.reach().y() - b.reach().y()), 0.6, 0.4) *
           ramp(std::abs(first.hand - second.hand) + std::abs(first.vane - second.vane), 1.4, 0.5);
}

bool mayBeLegs(const Stance& stance)
{
    return stance.girdle->pinnedKind().value_or(LimbKind::Leg) == LimbKind::Leg;
}

/// Limbs that stick straight out from a level body are legs if there are several alike: a lizard modelled flat.
bool isSplayed(const View& view, const Stance& stance)
{
    return stance.spread > 0.5 && stance.descent > -0.05 && stance.reach().y() < 0.1 &&
           std::ranges::any_of(view.stances, [&](const Stance& other) {
               return &other != &stance && other.spread > 0.5 && kinship(stance, other) > 0.9 &&
                      steepness(stance.base, other.base) + steepness(other.base, stance.base) == 0;
           });
}

/// How like legs a girdle is, taken by itself.
double legShape(const View& view, const Stance& stance)
{
    const Girdle& girdle = *stance.girdle;
    const double reachesDown = ramp(stance.descent, 0.05, 0.4) * ramp(stance.reach().y(), 0.15, 0);
    const double held = reachesDown < 0.55 && isSplayed(view, stance) ? 0.55 : reachesDown;
    return held * ramp(girdle.length, 0.02, 0.1) * atMost(0.4, ramp(girdle.segments, 1, 2)) *
           atMost(0.25, girdle.jointed) * atMost(0.5, 1 - girdle.vane) * atMost(0.3, 1 - girdle.flatness) *
           atMost(0.35, 1 - girdle.strand) * (girdle.bare ? 0.45 : 1) * (girdle.alone() ? 0.5 : 1) *
           atMost(0.1, girdle.named(view.figure, LimbKind::Leg)) *
           atMost(0.15, 1 - girdle.named(view.figure, LimbKind::Other));
}

/// A long level body whose longest appendages are short, straight and toeless, with no others like them.
bool swims(const View& view)
{
    const Stance& longest = view.stances.front();
    const Vec3 sizes = view.trunk.sizes();
    const bool partnered = view.stances.size() > 1 && view.stances[1].length() > 0.7 * longest.length();
    const bool column = longest.descent > 0.75 && longest.spread < 0.3;
    return sizes.z() > 1.3 * sizes.y() && longest.length() < 0.45 * sizes.z() && !column &&
           longest.girdle->straightness > 0.88 && longest.girdle->hand == 0 && !partnered;
}

/// A body's only limbs are arms if they hang from its shoulders and stop well short of the floor, or of the bottom of
/// its trunk.
bool dangles(const View& view, const Stance& stance)
{
    const auto& socket = stance.girdle->socket;
    const bool only = std::ranges::none_of(view.stances, [&](const Stance& other) {
        return &other != &stance && other.length() > 0.4 * stance.length() && !other.girdle->bare;
    });
    if (!only || !socket)
        return false;
    const double clear = stance.low - 0.2 * stance.length();
    const bool shouldered = stance.base.y() > view.at(*socket).y() + 0.05 * stance.length();
    const bool trunkBelow = view.trunk.min().y() < std::max(clear, stance.base.y() - 0.6 * stance.length()) &&
                            stance.base.y() > view.trunk.center().y() &&
                            view.trunk.sizes().y() > view.trunk.sizes().z();
    return trunkBelow || (shouldered && view.at(view.figure.roots.front()).y() < clear);
}

/// A wing on its downstroke reaches lower than any leg. It is far longer than they are, and wide.
bool isDroopingWing(const View& view, const Stance& stance)
{
    const bool wide = stance.spread > 0.3 && std::max(stance.girdle->vane, stance.girdle->flatness) > 0.35;
    return wide && std::ranges::any_of(view.stances, [&](const Stance& other) {
               return other.length() < 0.55 * stance.length() && other.girdle->skin > 0.3 * stance.girdle->skin &&
                      legShape(view, other) > 0.5;
           });
}

/// The likeliest legs of all, which the others are then measured against.
std::optional<Verdict> findFirstLegs(const View& view)
{
    std::vector<double> shapes;
    double ground = HUGE_VAL;
    double longest = 0;
    double mostSkin = 0;
    for (const Stance& stance : view.stances) {
        if (stance.girdle->pinnedKind() == LimbKind::Leg)
            return Verdict{stance, LimbKind::Leg, 1};
        shapes.push_back(mayBeLegs(stance) && !isDroopingWing(view, stance) ? legShape(view, stance) : 0);
        if (shapes.back() > leastFirstLegs) {
            // Long hair and hems may hang below the feet.
            ground = std::min(ground, stance.low + 0.5 * stance.girdle->strand * stance.length());
            longest = std::max(longest, stance.length());
            mostSkin = std::max(mostSkin, stance.girdle->skin);
        }
    }
    if (longest == 0 || swims(view))
        return std::nullopt;

    Verdict best{.kind = LimbKind::Leg, .reason = "jointed, and reaches down to the ground"};
    for (std::size_t i = 0; i < shapes.size(); ++i) {
        const Stance& stance = view.stances[i];
        if (shapes[i] <= best.confidence)
            continue;
        double score = shapes[i] * atMost(0.7, ramp((stance.low - ground) / heightOf(stance), 0.5, 0.03)) *
                       atMost(0.3, ramp(stance.length() / longest, 0.1, 0.5)) *
                       atMost(0.3, ramp(likeness(stance.girdle->skin, mostSkin), 0.05, 0.4));
        // However long an upright body's arms are, its legs are the pair beneath them.
        for (std::size_t j = 0; j < shapes.size(); ++j)
            if (const Stance& other = view.stances[j]; shapes[j] > 0.6 && other.length() > 0.3 * stance.length() &&
                                                       stance.base.y() - other.base.y() > 0.3 * stance.length())
                score *= atMost(0.6, 1 - steepness(other.base, stance.base));
        if (score > best.confidence) {
            best.stance = stance;
            best.confidence = score;
        }
    }
    if (best.confidence < leastFirstLegs)
        return std::nullopt;
    const auto chosen = std::ranges::find(view.stances, best.stance.girdle, &Stance::girdle);
    return dangles(view, *chosen) ? std::nullopt : std::optional(best);
}

/// What hangs beside legs that are already known is a skirt, a plume or a control, unless it is another of the same.
double apartFrom(const View& view, const Stance& stance, const Stance& leg)
{
    const Vec3 offset = stance.station() - leg.station();
    const bool column = leg.descent > 0.7 && leg.spread < 0.35 && steepness(leg.base, view.crown) > 0.9 &&
                        view.crown.y() - leg.base.y() > 0.6 * leg.length();
    if (column && std::abs(offset.z()) < 0.5 * leg.length() &&
        view.trunk.max().z() - leg.base.z() < 0.5 * (view.crown.y() - leg.base.y()))
        return 0;
    if (offset.norm() > 0.35 * std::min(leg.length(), stance.length()))
        return 1;
    return ramp(kinship(stance, leg), 0.1, 0.5) * ramp(ratio((stance.tip - leg.tip).norm(), leg.length()), 0.05, 0.15);
}

Verdict judgeFurtherLegs(const View& view, const Stance& stance, std::span<const Verdict> legs)
{
    const Girdle& girdle = *stance.girdle;
    if (girdle.pinnedKind() == LimbKind::Leg)
        return {stance, LimbKind::Leg, 1};
    const Stance& first = legs.front().stance;
    const double gap = (stance.low - first.low) / std::max(heightOf(stance), heightOf(first));
    const double standing =
        ramp(gap, 0.45, 0.2) * ramp(stance.descent, 0.02, 0.12) * ramp(girdle.length / first.length(), 0.25, 0.45) *
        ramp(girdle.segments + 1, 0.5 * first.girdle->segments, first.girdle->segments) *
        ramp(ratio(girdle.skin + negligible, first.girdle->skin), 0.08, 0.2) *
        atMost(0.7, 1 - std::max(0.0, girdle.vane - first.girdle->vane)) *
        atMost(0.7, 1 - ramp(girdle.length / first.length(), 1.8, 2.4) * ramp(stance.spread - first.spread, 0.1, 0.4));
    double alike = 0;
    double allowed = mayBeLegs(stance) && (!girdle.bare || first.girdle->bare) ? 1 : 0;
    for (const Verdict& leg : legs) {
        const double rise = ramp(ratio(stance.base.y() - leg.stance.base.y(), leg.stance.length()), 0.25, 0.45);
        allowed = std::min(
            {allowed, apartFrom(view, stance, leg.stance), 1 - rise * steepness(leg.stance.base, stance.base)});
        // Feelers are built like legs too, but rise from a joint of their own.
        const bool ownSocket = girdle.socket != leg.stance.girdle->socket;
        const bool raised =
            stance.reach().y() > (ownSocket ? std::clamp(leg.stance.reach().y() + 0.25, 0.0, 0.2) : 0.2);
        alike = std::max(alike, raised ? 0 : 0.8 * kinship(stance, leg.stance));
    }
    // One more pair held clear of the ground is more often a pair of arms, where two or more are an insect's legs.
    const bool insect = std::ranges::count_if(view.stances, [&](const Stance& other) {
                            return kinship(stance, other) > 0.5 && other.reach().y() < 0.2;
                        }) > 2;
    alike *= insect ? 1 : ramp(gap, 0.6, 0.3) * atMost(0.6, 1 - steepness(first.base, stance.base));
    allowed *= (girdle.alone() ? kinship(stance, first) : 1) * (isDroopingWing(view, stance) ? 0 : 1) *
               (1 - std::max(0.0, girdle.strand - first.girdle->strand - 0.2));
    return {stance, LimbKind::Leg, allowed * std::max(standing, alike),
            standing >= alike ? "stands on the same ground as the other legs" : "is built like the other legs"};
}

} // namespace

std::vector<Verdict> findLegs(const View& view)
{
    const auto first = findFirstLegs(view);
    if (!first)
        return {};
    std::vector<Verdict> legs{*first};
    for (const Stance& stance : view.stances)
        if (stance.girdle != first->stance.girdle)
            if (const Verdict verdict = judgeFurtherLegs(view, stance, legs); verdict.confidence > leastFurtherLegs)
                legs.push_back(verdict);
    // Legs that share a hip are told apart by their feet.
    std::ranges::stable_sort(legs, {}, [](const Verdict& leg) { return 3 * leg.stance.base.z() + leg.stance.tip.z(); });
    return legs;
}

} // namespace rigwright::detect
