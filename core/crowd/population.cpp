#include "core/crowd/population.hpp"

#include "core/crowd/dice.hpp"

#include <algorithm>
#include <cmath>

namespace rigwright::crowd {
namespace {

/// Any hue, kept soft enough that a field of them is calm.
Colour pickColour(Dice& dice)
{
    const float hue = dice.share();
    const float middle = 0.58F + dice.within(0.1);
    const auto channel = [&](float offset) {
        return std::pow(middle + 0.24F * std::cos(2 * std::numbers::pi_v<float> * (hue + offset)), 2.2F);
    };
    return {channel(0), channel(1.0F / 3), channel(2.0F / 3)};
}

} // namespace

Population::Population(const CrowdMotion& motion, const CrowdSettings& settings)
{
    m_hills.wavelength = 14 * motion.bodySize;
    m_hills.height = 0.09 * settings.hilliness * m_hills.wavelength;
    const Arrangement arrangement = arrange(motion, settings);
    m_field = arrangement.field;
    for (const Spot& spot : arrangement.spots)
        add(settings, spot);
}

void Population::add(const CrowdSettings& settings, const Spot& spot)
{
    Dice dice(settings.seed, static_cast<std::uint32_t>(m_members.size()));
    CrowdMember& member = m_members.emplace_back(CrowdMember{.seed = dice.bits(),
                                                             .colour = pickColour(dice),
                                                             .size = 1 + dice.within(settings.sizeVariety),
                                                             .legs = 1 + dice.within(settings.proportionVariety),
                                                             .arms = 1 + dice.within(settings.proportionVariety),
                                                             .phase = dice.share(),
                                                             .pace = 1 + dice.within(settings.paceVariety)});
    const float legs = member.size * member.legs;
    const float arms = member.size * member.arms;
    const float knee = dice.within(settings.proportionVariety / 3);
    const float elbow = dice.within(settings.proportionVariety / 3);
    // Short legs step faster to keep up with their lane, so no foot slides.
    const double pace =
        spot.velocity == 0 ? member.pace : std::abs(spot.velocity) / (spot.gait->metresPerTick * ticksPerSecond * legs);
    member.pace = static_cast<float>(pace);
    m_walkers.push_back(
        {.reel = spot.gait->reel,
         .reelsPerSecond = pace * ticksPerSecond / static_cast<double>(spot.gait->reel.size()),
         .velocity = spot.velocity,
         .laneLength = spot.velocity == 0 ? std::numeric_limits<float>::max() : spot.laneLength,
         .x = static_cast<float>(spot.x),
         .z = static_cast<float>(spot.z),
         .headingSine = static_cast<float>(std::sin(spot.heading / 2)),
         .headingCosine = static_cast<float>(std::cos(spot.heading / 2)),
         .phase = member.phase,
         .scales = {member.size, legs * (1 + knee), legs * (1 - knee), legs, arms * (1 + elbow), arms * (1 - elbow)}});
}

MemberState Population::locate(std::size_t member, double seconds) const
{
    const Walker& walker = m_walkers[member];
    const double reels = walker.phase + seconds * walker.reelsPerSecond;
    const double tick = (reels - std::floor(reels)) * static_cast<double>(walker.reel.size());
    const std::size_t whole = std::min(static_cast<std::size_t>(tick), walker.reel.size() - 1);
    const double z = walker.z + seconds * walker.velocity;
    MemberState found{
        .row = walker.reel[whole],
        .share = tick - static_cast<double>(whole),
        .stance = {.origin = {walker.x, 0, z - std::floor(z / walker.laneLength + 0.5) * walker.laneLength},
                   .heading = {{0, walker.headingSine, 0}, walker.headingCosine}}};
    std::ranges::copy(walker.scales, found.stance.scales.begin());
    return found;
}

} // namespace rigwright::crowd
