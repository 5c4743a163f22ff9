#include "core/mapping/detect/upper_limbs.hpp"

#include "core/mapping/detect/degree.hpp"

#include <cmath>

namespace rigwright::detect {
namespace {

constexpr double leastScore = 0.35;

/// The body that the limbs would hang from.
struct Torso {
    const View& view;
    std::span<const Verdict> legs;
    Vec3 nose;
    Vec3 hips;
    double legLength = 0;

    /// How upright the trunk is where it carries this girdle.
    [[nodiscard]] double upright(const Stance& stance) const
    {
        if (legs.empty())
            return ramp(ratio(view.trunk.sizes().y() + 0.1, view.trunk.sizes().z() + 0.1), 0.45, 0.8);
        const Stance& front = legs.back().stance;
        const double risen = ramp(ratio(stance.base.y() - front.base.y(), legLength), 0.2, 0.4);
        return steepness(front.base, stance.base) * steepness(front.base, nose) * (legs.size() > 1 ? risen : 1);
    }

    /// Whether a head stands above this girdle, as it does above shoulders and not above ears or hair.
    [[nodiscard]] double headroom(const Stance& stance) const
    {
        return ramp(ratio(view.crown.y() - stance.base.y(), stance.length()), 0, 0.15);
    }
};

/// Whether a girdle grows from the head, to judge by the `shoulders`: the foremost limbs known.
bool isOnHead(const Torso& torso, const Stance& stance, const Stance& shoulders)
{
    const Vec3 nose(0, torso.nose.y(), torso.nose.z());
    const Vec3 offset = stance.station() - shoulders.station();
    if ((stance.station() - nose).norm() < 0.9 * offset.norm())
        return true;
    const Figure& figure = torso.view.figure;
    const auto socket = stance.girdle->socket;
    const auto neck = socket ? figure[*socket].parent : std::nullopt;
    const auto chest = shoulders.girdle->socket;
    return neck && chest && *neck != *chest && figure.descendsFrom(*neck, *chest) &&
           offset.dot(directionOr(nose - shoulders.station(), Vec3::UnitY())) > 0.15 * torso.legLength;
}

/// How like a limb of any kind a girdle is, by its size and its place on the trunk.
double limbScore(const Torso& torso, const Stance& stance)
{
    const Girdle& girdle = *stance.girdle;
    const Figure& figure = torso.view.figure;
    const double upright = torso.upright(stance);
    const Vec3 spine = torso.nose - torso.hips;
    const double along = ratio((stance.station() - torso.hips).dot(directionOr(spine, Vec3::UnitY())), spine.norm());
    const double dorsal =
        ramp(ratio(stance.base.y() - torso.hips.y(), torso.legLength), 0.05, 0.2) * ramp(stance.spread, 0.3, 0.5);
    const double placed = torso.legs.empty() ? 1 : std::max(ramp(along, 0, 0.15), dorsal);
    const double sized = ramp(girdle.length / torso.legLength, 0.12 + 0.13 * upright, 0.3 + 0.15 * upright);
    const double single = ramp(girdle.length / torso.legLength, 0.3, 0.5) * 0.6;
    const double built = girdle.segments < 1.5
                             ? single
                             : 0.6 + 0.2 * girdle.jointed + 0.2 * std::max({girdle.hand, girdle.vane, girdle.flatness});
    const bool onShoulders = torso.legs.empty() || girdle.hand > 0.5;
    const double underHead = onShoulders ? 1 : atMost(0.5 * upright, torso.headroom(stance));
    // Hair and plumes trail close to the body.
    const double trailing = ramp(stance.spread, 0.45, 0.2) * girdle.strand;
    const double slight = ramp(girdle.length, 0.12, 0.06) * (1 - girdle.hand);
    return placed * sized * built * underHead * atMost(0.5, 1 - trailing) * atMost(0.7, 1 - slight) *
           (girdle.bare ? 0.5 : 1) * (girdle.alone() ? 0.4 + 0.4 * girdle.hand + 0.2 * upright * girdle.jointed : 1) *
           atMost(0.2, 1 - girdle.named(figure, LimbKind::Other));
}

/// The log odds that a girdle is a pair of wings and not of arms.
double wingOdds(const Torso& torso, const Stance& stance, bool hasArms)
{
    const Girdle& girdle = *stance.girdle;
    const Figure& figure = torso.view.figure;
    const double upright = torso.upright(stance);
    const Vec3 reach = stance.reach();
    // On a level body wings go out, up or back, and arms hang down or reach forward.
    const double winglike =
        vote(std::max({stance.spread - 0.45, reach.y(), -reach.z() - 0.45}) - std::max(0.0, reach.z() - 0.4), 0.2);
    const double oversize = torso.legs.empty() ? 0 : ramp(girdle.length / torso.legLength, 1.4, 2.2);
    const bool tapers = girdle.segments < 2.5 || girdle.outer < 0.33;
    return (1 - upright) * 2.5 * winglike - 1.2 * upright - (1 + 2 * upright) * girdle.hand + 2.5 * girdle.vane +
           2 * girdle.flatness + 1.2 * oversize + (tapers ? 0 : 0.6) + 1.5 * ramp(reach.y(), 0.2, 0.6) +
           2 * ramp(-reach.z(), 0.4, 0.7) + (torso.legs.size() > 1 ? 0.8 : 0) + (hasArms ? 1.5 : 0) +
           0.9 * (girdle.named(figure, LimbKind::Wing) - girdle.named(figure, LimbKind::Arm));
}

/// A second pair needs more to show for itself than the first, or every cape and plume would be one.
double asFurtherLimbs(const Torso& torso, const Stance& stance, LimbKind kind, std::span<const Verdict> found)
{
    const Girdle& girdle = *stance.girdle;
    double allowed = 1;
    for (const Verdict& other : found) {
        const Girdle& known = *other.stance.girdle;
        const double alike = ramp(likeness(girdle.length, known.length), 0.45, 0.7) *
                             ramp(likeness(girdle.skin, known.skin), 0.15, 0.35) *
                             ramp(likeness(girdle.segments, known.segments), 0.5, 0.75) *
                             ramp(std::abs(girdle.hand - known.hand), 1, 0.5) *
                             ramp(other.stance.spread - stance.spread, 0.5, 0.3);
        const double apart = ramp(ratio((stance.tip - other.stance.tip).norm(), girdle.length), 0.05, 0.15);
        const double distinct = kind == LimbKind::Wing
                                    ? ramp(stance.spread, 0.25, 0.45) * ramp(girdle.length / known.length, 0.3, 0.5)
                                    : std::max(girdle.hand, 0.8 * torso.upright(stance) * girdle.jointed *
                                                                ramp(girdle.length / known.length, 0.2, 0.35));
        allowed = std::min(allowed, apart * (kind == other.kind ? alike : distinct) * (girdle.bare ? 0 : 1));
        allowed *= 1 - std::max(0.0, girdle.strand - known.strand) * ramp(stance.spread, 0.6, 0.4);
    }
    return allowed;
}

/// On a level body with several pairs of legs, chains along the flanks move muscle or armour. Wings spread, rise or
/// lie folded over the back, and arms are held out in front.
double besideLegs(const Torso& torso, const Stance& stance, LimbKind kind)
{
    if (stance.girdle->bare)
        return 0;
    const Vec3 reach = stance.reach();
    if (kind == LimbKind::Arm)
        return ramp(ratio(stance.base.z() - torso.legs.back().stance.base.z(), torso.legLength), -0.3, -0.1);
    const double folded = ramp(-reach.z(), 0.4, 0.6) * ramp(ratio(stance.base.x(), stance.length()), 0.33, 0.22);
    return std::max({ramp(stance.spread, 0.15, 0.35), ramp(reach.y(), 0.2, 0.5), folded}) *
           ramp(stance.length() / torso.legLength, 0.4, 0.7);
}

std::string_view reasonFor(LimbKind kind, const Girdle& girdle)
{
    if (kind == LimbKind::Arm)
        return girdle.hand > 0.5 ? "hangs from the chest and ends in fingers"
                                 : "hangs from the chest and bears no weight";
    if (kind == LimbKind::Wing)
        return girdle.vane > 0.5 ? "spreads from the back and fans out" : "spreads from the back and has no hand";
    return "a short paddle on a body without legs";
}

Verdict judge(const Torso& torso, const Stance& stance, double score, std::span<const Verdict> found)
{
    const Girdle& girdle = *stance.girdle;
    const auto isArm = [](const Verdict& verdict) { return verdict.kind == LimbKind::Arm; };
    const auto arms = std::ranges::find_if(found, isArm);
    const bool behindArms =
        arms != found.end() &&
        stance.base.z() + stance.tip.z() < arms->stance.base.z() + arms->stance.tip.z() - 0.3 * girdle.length;
    const double odds = wingOdds(torso, stance, behindArms);
    LimbKind kind = odds > 0 ? LimbKind::Wing : LimbKind::Arm;

    const double upright = torso.upright(stance);
    if (torso.legs.empty() && upright < 0.5 && girdle.hand < 0.5 && girdle.length < 0.5 * torso.view.trunk.sizes().z())
        kind = LimbKind::Other;
    if (kind == LimbKind::Other) // Barbels and fangs are at the very front.
        score *= ramp(ratio(torso.view.trunk.max().z() - stance.base.z(), torso.view.trunk.sizes().z()), 0.08, 0.16);
    else
        score *= asFurtherLimbs(torso, stance, kind, found);

    // A centaur's arms are past its front legs, but have a head above them.
    const bool ownTorso = upright > 0.5 && torso.headroom(stance) > 0.5 && girdle.jointed > 0.5 &&
                          stance.reach().y() < 0.3 && girdle.length > 0.35 * torso.legLength;
    if (torso.legs.size() > 1 && !ownTorso)
        score *= isOnHead(torso, stance, torso.legs.back().stance) ? 0 : besideLegs(torso, stance, kind);
    if (!found.empty() && isOnHead(torso, stance, found.front().stance))
        score = 0;
    if (score < leastScore)
        return {};
    const double sure = kind == LimbKind::Other ? 1 : atMost(0.5, ramp(std::abs(odds), 0, 1.5));
    return {stance, kind, std::min(1.0, 1.2 * score) * sure, reasonFor(kind, girdle)};
}

} // namespace

std::vector<Verdict> findUpperLimbs(const View& view, std::span<const Verdict> legs, const Vec3& nose)
{
    Torso torso{view, legs, nose, view.trunk.center(), 0.4};
    if (!legs.empty()) {
        torso.hips = legs.front().stance.station();
        torso.legLength = std::clamp(legs.front().stance.length(), negligible, 0.5);
    }

    std::vector<Verdict> found;
    std::vector<Verdict> pinned;
    std::vector<std::pair<double, const Stance*>> candidates;
    for (const Stance& stance : view.stances) {
        const auto kind = stance.girdle->pinnedKind();
        if (kind == LimbKind::Arm || kind == LimbKind::Wing)
            found.push_back({stance, *kind, 1});
        else if (kind && kind != LimbKind::Leg)
            pinned.push_back({stance, *kind, 1});
        else if (std::ranges::none_of(legs, [&](const Verdict& leg) { return leg.stance.girdle == stance.girdle; }))
            candidates.emplace_back(limbScore(torso, stance), &stance);
    }
    std::ranges::stable_sort(candidates, std::greater(), [](const auto& candidate) { return candidate.first; });
    for (const auto& [score, stance] : candidates)
        if (score >= leastScore)
            if (const Verdict verdict = judge(torso, *stance, score, found); verdict.confidence > 0)
                found.push_back(verdict);
    found.insert(found.end(), pinned.begin(), pinned.end());
    return found;
}

} // namespace rigwright::detect
