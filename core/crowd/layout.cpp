#include "core/crowd/layout.hpp"

#include "core/crowd/dice.hpp"

#include <algorithm>
#include <deque>
#include <numeric>

namespace rigwright::crowd {
namespace {

using std::numbers::pi;

class Arranger {
public:
    Arranger(const CrowdMotion& motion, const CrowdSettings& settings)
        : m_motion(motion),
          m_settings(settings),
          m_dice(settings.seed, CrowdSettings::mostMembers),
          m_gap(settings.gap * motion.bodySize)
    {
    }

    /// Clips that travel are left out, unless there are no others, and are then played on the spot.
    Arrangement audience()
    {
        constexpr double sweep = toRadians(120);
        const Gait& slowest = m_motion.gaits.front();
        const std::vector<const Gait*> gaits =
            shareOut(slowest.metresPerTick == 0 ? std::span(&slowest, 1) : std::span(m_motion.gaits));
        Vec3 room = Vec3::Zero();
        for (const Gait* gait : gaits)
            room = room.cwiseMax(roomOf(*gait));
        const double nearest = std::max(m_settings.focusDistance * m_motion.bodySize, room.z());
        for (double radius = nearest; m_result.spots.size() < gaits.size();) {
            const double pitch = 2 * std::atan2(room.x() / 2, radius - room.z() / 2);
            const std::size_t seats =
                std::min(1 + static_cast<std::size_t>(std::min(sweep / pitch, 2 * std::sqrt(gaits.size()))),
                         gaits.size() - m_result.spots.size());
            for (std::size_t seat = 0; seat < seats; ++seat) {
                const double angle = pitch * (static_cast<double>(seat) - static_cast<double>(seats - 1) / 2);
                const Vec3 place = rotationAbout(Vec3::UnitY(), angle) * Vec3{play(), 0, play() - radius};
                // It stands a little off its seat, and keeps the seat's heading so as to stay within it.
                m_result.spots.push_back({gaits[m_result.spots.size()], place.x(), place.z(), angle});
                m_result.field.ground.extend(place);
            }
            radius = std::hypot(radius + room.z() / 2, room.x() / 2) + room.z() / 2;
        }
        const Vec3 middle(0, 0, m_result.field.ground.center().z());
        for (Spot& spot : m_result.spots)
            spot.z -= middle.z();
        m_result.field = {m_result.field.ground.translated(-middle), Vec3(0, 0, -nearest) - middle, -middle};
        return std::move(m_result);
    }

    Arrangement street()
    {
        const std::vector<const Gait*> gaits = shareOut(m_motion.gaits);
        const double area = std::transform_reduce(gaits.begin(), gaits.end(), 0.0, std::plus(), [&](const Gait* gait) {
            return roomOf(*gait).x() * roomOf(*gait).z();
        });
        m_length = std::sqrt(4 * area); // It is about four times as long as it is wide.
        std::deque<Lane> lanes;         // The fastest are in the middle.
        for (const Gait& gait : m_motion.gaits | std::views::reverse)
            addLanes(gait, static_cast<std::size_t>(std::ranges::count(gaits, &gait)), lanes);

        double width = 0;
        for (const Lane& lane : lanes)
            width += lane.width;
        double x = -width / 2;
        for (std::size_t i = 0; i < lanes.size(); x += lanes[i++].width)
            fill(lanes[i], x + lanes[i].width / 2, i % 2 == 0 ? 1 : -1);
        const Vec3 corner(width / 2, 0, m_length / 2);
        m_result.field = {
            {-corner, corner}, {corner.x(), 0, 0}, {corner.x() + 2 * m_motion.bodySize, 0, 3 * m_motion.bodySize}};
        return std::move(m_result);
    }

private:
    struct Lane {
        const Gait* gait;
        std::size_t members;
        double width;
        double depth; ///< That one member takes along it.
    };

    /// A gait for each member, in shares as near to their weights as the count allows.
    std::vector<const Gait*> shareOut(std::span<const Gait> gaits)
    {
        const double total =
            std::transform_reduce(gaits.begin(), gaits.end(), 0.0, std::plus(), std::mem_fn(&Gait::weight));
        std::vector<const Gait*> shared;
        double sum = 0;
        for (const Gait& gait : gaits)
            shared.resize(static_cast<std::size_t>(std::lround((sum += gait.weight) / total * m_settings.count)),
                          &gait);
        for (std::size_t i = shared.size(); i > 1; --i)
            std::swap(shared[i - 1], shared[m_dice.bits() % i]);
        return shared;
    }

    /// The whole width and depth that the largest member needs, with the gap. A long body leans on hills.
    [[nodiscard]] Vec3 roomOf(const Gait& gait) const
    {
        const double limbs = m_settings.proportionVariety;
        const double largest = (1 + m_settings.sizeVariety) * (1 + limbs) * (1 + limbs / 3);
        const double lean = 0.45 * m_settings.hilliness * m_motion.footage.plan.lean * gait.reach.y();
        return 2 * largest * (gait.reach + Vec3::Constant(lean)) + Vec3::Constant(m_gap + 0.01 * m_motion.bodySize);
    }

    /// How far one stands from the middle of its place, along one axis.
    double play(double slack = 0) { return m_dice.within((m_gap + slack) / 2); }

    void addLanes(const Gait& gait, std::size_t members, std::deque<Lane>& lanes)
    {
        const Vec3 room = roomOf(gait);
        const auto [width, depth] =
            gait.metresPerTick > 0 ? std::pair(room.x(), room.z()) : std::pair(room.z(), room.x());
        const auto inOne = static_cast<std::size_t>(std::max(m_length / depth, 1.0));
        const std::size_t count = std::min(2 * ((members + 2 * inOne - 1) / (2 * inOne)), members);
        for (std::size_t i = 0; i < count; ++i)
            lanes.insert(i % 2 == 0 ? lanes.end() : lanes.begin(), {&gait, (members + i) / count, width, depth});
    }

    /// All in one lane keep one speed, and so their distances. Those who stand look across the street.
    void fill(const Lane& lane, double x, double direction)
    {
        const double speed = lane.gait->metresPerTick * ticksPerSecond * (1 + m_dice.within(m_settings.paceVariety));
        const double length = std::max(m_length, lane.depth);
        const double lap = length + speed * m_settings.seconds;
        const double pitch = length / static_cast<double>(lane.members);
        const double across = x > 0 ? -pi / 2 : pi / 2;
        const double along = direction > 0 ? 0 : pi;
        for (std::size_t member = 0; member < lane.members; ++member) {
            const double z = (static_cast<double>(member) + 0.5) * pitch + play(pitch - lane.depth) - lap / 2;
            m_result.spots.push_back(
                {lane.gait, x + play(), direction * z, speed > 0 ? along : across, direction * speed, lap});
        }
    }

    const CrowdMotion& m_motion;
    const CrowdSettings& m_settings;
    Dice m_dice;
    double m_gap;
    double m_length = 0;
    Arrangement m_result;
};

} // namespace

Arrangement arrange(const CrowdMotion& motion, const CrowdSettings& settings)
{
    Arranger arranger(motion, settings);
    return settings.layout == CrowdLayout::Audience ? arranger.audience() : arranger.street();
}

} // namespace rigwright::crowd
