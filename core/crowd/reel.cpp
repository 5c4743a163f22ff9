#include "core/crowd/reel.hpp"

#include "core/crowd/dice.hpp"
#include "core/math/swing_twist.hpp"
#include "core/retarget/plan_rows.hpp"

#include <algorithm>
#include <map>

namespace rigwright::crowd {
namespace {

using namespace retarget;
using Row = Eigen::VectorXf;

Row rowOf(const Plan& plan, std::size_t row)
{
    return Row::Map(plan.row(row).data(), static_cast<Eigen::Index>(plan.rowSize));
}

Eigen::Index indexOf(Column column)
{
    return static_cast<Eigen::Index>(column);
}

/// A take's place in the footage. It has one row more than it has ticks.
struct Shot {
    const Take* take = nullptr;
    std::size_t first = 0;
    std::size_t ticks = 0;

    [[nodiscard]] std::size_t rowAt(std::size_t tick) const { return first + (take->closed ? tick % ticks : tick); }
};

/// From one shot's tick `exit` and into another's `entry`, with rows of its own.
struct Splice {
    std::size_t exit = 0;
    std::size_t entry = 0;
    std::size_t ticks = 0;
    std::size_t first = 0;
};

class ReelMaker {
public:
    ReelMaker(std::span<const Straightened> takes, double metresPerTick, Footage& footage)
        : m_footage(footage), m_columns(footage.plan), m_metresPerTick(metresPerTick)
    {
        for (const auto& [take, course] : takes)
            addShot(take, course);
    }

    std::vector<std::uint32_t> make()
    {
        const std::vector<std::size_t> order = drawOrder();
        std::vector<std::uint32_t> reel;
        for (std::size_t i = 0; i < order.size(); ++i) {
            const Shot& shot = m_shots[order[i]];
            const Splice in = fadeBetween(order[(i + order.size() - 1) % order.size()], order[i]);
            const Splice out = fadeBetween(order[i], order[(i + 1) % order.size()]);
            for (std::size_t tick = 0; tick < in.ticks; ++tick)
                reel.push_back(static_cast<std::uint32_t>(in.first + tick));
            for (std::size_t tick = in.entry + in.ticks; tick < endOf(shot, in, out); ++tick)
                reel.push_back(static_cast<std::uint32_t>(shot.rowAt(tick)));
        }
        return reel;
    }

private:
    [[nodiscard]] bool walks() const { return m_metresPerTick > 0; }

    static std::size_t playedTicks(const Shot& shot)
    {
        constexpr std::size_t leastOfLoop = 4 * static_cast<std::size_t>(ticksPerSecond);
        const bool repeats = shot.take->closed && shot.take->clip.repeats;
        return repeats ? (leastOfLoop + shot.ticks - 1) / shot.ticks * shot.ticks : shot.ticks;
    }

    static std::size_t endOf(const Shot& shot, const Splice& in, const Splice& out)
    {
        std::size_t end = shot.take->closed ? playedTicks(shot) : out.exit;
        while (end < in.entry + in.ticks)
            end += shot.ticks;
        return end;
    }

    /// Turns take the signs of the row before, so that the two can be blended.
    void addRow(Row row, CrowdPlay play)
    {
        Plan& plan = m_footage.plan;
        if (!plan.rows.empty())
            alignTurns(row, rowOf(plan, plan.frames() - 1));
        plan.rows.insert(plan.rows.end(), row.begin(), row.end());
        m_footage.plays.push_back(play);
    }

    void alignTurns(Row& row, const Row& with) const
    {
        for (const Column column : m_columns.turns)
            if (auto turn = row.segment<4>(indexOf(column)); turn.dot(with.segment<4>(indexOf(column))) < 0)
                turn = -turn;
    }

    /// A walk is timed to the reel's speed, and its steps are lengthened by the part of a tick that it lacks.
    void addShot(const Take& take, const Course& course)
    {
        const double exact = walks() ? course.metres / m_metresPerTick : take.seconds * ticksPerSecond;
        const double ticks = std::max(std::round(exact), 3.0);
        m_shots.push_back({&take, m_footage.plays.size(), static_cast<std::size_t>(ticks)});
        const std::size_t last = take.plan.frames() - 1;
        for (std::size_t tick = 0; tick <= m_shots.back().ticks; ++tick) {
            const double frame = static_cast<double>(tick * last) / ticks;
            const auto before = static_cast<std::size_t>(frame);
            Row row = rowOf(take.plan, before);
            row += (rowOf(take.plan, std::min(before + 1, last)) - row) * static_cast<float>(frame - std::floor(frame));
            for (const Column column : m_columns.places)
                if (float& z = row[indexOf(column) + 2]; walks())
                    z = static_cast<float>(z * ticks / exact - static_cast<double>(tick) * m_metresPerTick);
            addRow(std::move(row), {take.clip.clip});
        }
    }

    /// Each next is the one furthest behind its share of the time, give or take a play of it.
    [[nodiscard]] std::vector<std::size_t> drawOrder()
    {
        Dice dice(0, 0);
        std::vector<double> played(m_shots.size());
        std::vector<std::size_t> order(m_shots.size() == 1 ? 1 : 200 + 4 * m_shots.size());
        for (std::size_t last = 0; std::size_t & next : order) {
            double soonest = std::numeric_limits<double>::infinity();
            for (std::size_t i = 0; i < m_shots.size(); ++i) {
                const double due = (played[i] + 2 * dice.share() * static_cast<double>(playedTicks(m_shots[i]))) /
                                   m_shots[i].take->clip.weight;
                if (due < soonest)
                    std::tie(soonest, next) = std::pair(due, i);
            }
            const Splice in = fadeBetween(std::exchange(last, next), next);
            played[next] += static_cast<double>(endOf(m_shots[next], in, fadeBetween(next, next)) - in.entry);
        }
        return order;
    }

    /// The feet count most, or a left step would be faded into a right one.
    [[nodiscard]] double unlikeness(std::size_t a, std::size_t b) const
    {
        const Plan& plan = m_footage.plan;
        double sum = 0;
        for (const Column column : m_columns.turns)
            sum += 1 - std::abs(readTurn(plan, a, column).dot(readTurn(plan, b, column)));
        for (const PlanLimb& leg : plan.limbs)
            if (leg.foot != noColumn)
                sum += 100 * (1 - std::abs(readTurn(plan, a, leg.frame).dot(readTurn(plan, b, leg.frame))));
        return sum;
    }

    Splice fadeBetween(std::size_t fromShot, std::size_t toShot)
    {
        const auto [found, fresh] = m_fades.try_emplace({fromShot, toShot});
        const Shot& from = m_shots[fromShot];
        const Shot& to = m_shots[toShot];
        Splice& fade = found->second;
        if (!fresh || (fromShot == toShot && to.take->closed))
            return fade;
        // Those who stand may have to get up or turn.
        fade.ticks = walks() ? 12 : 24;
        for (const Shot* shot : {&from, &to})
            fade.ticks = shot->take->closed ? fade.ticks : std::min(fade.ticks, shot->ticks / 3);
        fade.exit = from.take->closed ? 0 : from.ticks - fade.ticks;
        fade.entry = bestEntry(from, to, fade);
        fade.first = m_footage.plays.size();
        for (std::size_t tick = 0; tick <= fade.ticks; ++tick) {
            const Row leaving = rowOf(m_footage.plan, from.rowAt(fade.exit + tick));
            Row coming = rowOf(m_footage.plan, to.rowAt(fade.entry + tick));
            alignTurns(coming, leaving);
            const double share = smoothStep(0, static_cast<double>(fade.ticks), static_cast<double>(tick));
            addRow(leaving + (coming - leaving) * static_cast<float>(share), {to.take->clip.clip, true});
        }
        return fade;
    }

    /// Within a walk's first cycle, and before anything else has had time to begin.
    [[nodiscard]] std::size_t bestEntry(const Shot& from, const Shot& to, const Splice& fade) const
    {
        const std::size_t latest =
            std::min<std::size_t>(walks() ? 45 : 8, to.take->closed ? to.ticks - 1 : to.ticks / 3);
        std::vector<double> costs(latest + 1);
        for (std::size_t entry = 0; entry <= latest; ++entry)
            for (const std::size_t tick : {std::size_t{0}, fade.ticks / 2, fade.ticks})
                costs[entry] += unlikeness(from.rowAt(fade.exit + tick), to.rowAt(entry + tick));
        return static_cast<std::size_t>(std::ranges::min_element(costs) - costs.begin());
    }

    Footage& m_footage;
    ColumnKinds m_columns;
    double m_metresPerTick;
    std::vector<Shot> m_shots;
    std::map<std::pair<std::size_t, std::size_t>, Splice> m_fades;
};

} // namespace

std::vector<std::uint32_t> makeReel(std::span<const Straightened> takes, double metresPerTick, Footage& footage)
{
    return ReelMaker(takes, metresPerTick, footage).make();
}

} // namespace rigwright::crowd
