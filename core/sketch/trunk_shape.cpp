#include "core/sketch/trunk_shape.hpp"

#include <algorithm>
#include <cmath>

namespace rigwright::sketch {
namespace {

/// Seen from the front, a spine that strays by less than this share of its length was meant to be straight.
constexpr double leastMeantCurve = 0.1;

bool isNearlyStraight(const SpineReading& spine)
{
    return std::ranges::all_of(spine.points, [&](const Vec2& point) {
        return std::abs(spine.toSpine(point).x()) < leastMeantCurve * spine.length();
    });
}

double findNeckPlace(const Reading& reading)
{
    const bool upright = reading.spine->stance == Stance::Upright;
    const double hips = reading.spine->hipPlace;
    std::optional<double> shoulders;
    for (const LimbReading& limb : reading.limbs) {
        if (limb.kind == LimbKind::Head)
            return 1;
        if (limb.place >= std::max(0.45, hips + 0.1))
            shoulders = std::max(shoulders.value_or(0), limb.place + (upright ? 0.05 : 0.1));
    }
    const OutlineReading* skull = reading.outline(FlatBone::Skull);
    if (skull == nullptr)
        return std::min(shoulders.value_or(upright ? 0.68 : 0.8), 1.0);
    const double throat = skull->place - skull->halfLength / reading.spine->length() - 0.04;
    return std::clamp(std::min(shoulders.value_or(1), throat), std::max(0.4, hips + 0.15), 1.0);
}

/// Short limbs, or none, make a slender body.
double findBulk(const Reading& reading, double trunkLength)
{
    double longest = 0;
    for (const LimbReading& limb : reading.limbs)
        if (limb.kind == LimbKind::Leg || limb.kind == LimbKind::Arm)
            longest = std::max(longest, lengthOf(gistOf(limb.points)));
    const double least = reading.spine->stance == Stance::Upright ? 0.75 : 0.3;
    return std::clamp(0.7 * longest, least * trunkLength, trunkLength);
}

} // namespace

TrunkShape::TrunkShape(const Reading& reading, Posture posture)
    : m_reading(reading),
      m_spine(*reading.spine),
      m_standsUp(m_spine.stance == Stance::Upright && posture == Posture::AtRest),
      m_straightened(m_standsUp && isNearlyStraight(m_spine)),
      m_neckPlace(findNeckPlace(reading)),
      m_bulk(findBulk(reading, (m_neckPlace - m_spine.hipPlace) * lengthOf(m_spine.points)))
{
}

Vec3 TrunkShape::lift(const Vec2& onSheet) const
{
    const Vec2& pelvis = m_spine.points.front();
    if (m_spine.stance == Stance::Profile)
        return {0, onSheet.y(), (onSheet.x() - pelvis.x()) * m_spine.facing()};
    const Vec2 offset = m_standsUp ? m_spine.toSpine(onSheet) : Vec2(onSheet - pelvis);
    return {offset.x(), pelvis.y() + offset.y(), 0};
}

Vec3 TrunkShape::at(double place) const
{
    Vec3 point = lift(pointAt(m_spine.points, place));
    if (m_straightened)
        point.x() = 0;
    if (m_spine.stance == Stance::Upright && !m_spine.depth.empty())
        point.z() = pointAt(m_spine.depth, place).x() - m_spine.depth.front().x();
    return point;
}

double TrunkShape::shareOfTrunk(double place) const
{
    return std::clamp((place - m_spine.hipPlace) / (m_neckPlace - m_spine.hipPlace), 0.0, 1.0);
}

Vec2 TrunkShape::girthOf(const OutlineReading& outline) const
{
    const double drawn = outline.halfAcross;
    if (m_spine.stance == Stance::Profile)
        return {outline.halfDepth.value_or(0.8 * drawn), drawn};
    return {drawn, outline.halfDepth.value_or((outline.part == FlatBone::Skull ? 1.1 : 0.7) * drawn)};
}

Vec2 TrunkShape::girthAt(double place) const
{
    const bool upright = m_spine.stance == Stance::Upright;
    const OutlineReading* pelvis = m_reading.outline(FlatBone::Pelvis);
    const OutlineReading* ribs = m_reading.outline(FlatBone::RibCage);
    const Vec2 usualHips = m_bulk * (upright ? Vec2(0.29, 0.2) : Vec2(0.22, 0.24));
    const Vec2 usualChest = m_bulk * (upright ? Vec2(0.3, 0.21) : Vec2(0.23, 0.28));
    const Vec2 hips = pelvis != nullptr ? girthOf(*pelvis) : usualHips;
    const Vec2 chest = ribs != nullptr ? girthOf(*ribs) : usualChest;

    // Knots along the trunk: the hips, the waist, the widest of the ribs and the base of the neck.
    const double widest = ribs != nullptr ? std::clamp(shareOfTrunk(ribs->place), 0.45, 0.85) : 0.75;
    const Vec2 waist = (upright ? 0.82 : 0.95) * hips.cwiseMin(chest).cwiseMax(0.4 * (hips + chest));
    const std::array<double, 5> knots{0, 0.15 * widest, 0.5 * widest, widest, 1};
    const std::array<Vec2, 5> girths{hips, hips, waist, chest, (upright ? 0.7 : 0.8) * chest};
    const double share = shareOfTrunk(place);
    std::size_t next = 1;
    while (next + 1 < knots.size() && knots[next] < share)
        ++next;
    const double blend = (share - knots[next - 1]) / (knots[next] - knots[next - 1]);
    Vec2 girth = girths[next - 1] + (girths[next] - girths[next - 1]) * blend;

    for (const OutlineReading* outline : {pelvis, ribs}) {
        if (outline == nullptr)
            continue;
        const double along = (place - outline->place) * m_spine.length() / outline->halfLength;
        girth = girth.cwiseMax(girthOf(*outline) * std::sqrt(std::max(1 - along * along, 0.0)));
    }
    return girth;
}

} // namespace rigwright::sketch
