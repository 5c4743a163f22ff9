#include "core/crowd/course.hpp"

#include "core/math/swing_twist.hpp"
#include "core/retarget/plan_rows.hpp"

#include <algorithm>
#include <numeric>

namespace rigwright::crowd {
namespace {

using namespace retarget;

/// Rows of a take, with both ends included.
struct Stretch {
    std::size_t first = 0;
    std::size_t last = 0;
};

/// The hips' way over the ground, in leg lengths.
class Way {
public:
    Way(const Take& take, double legLength)
        : m_closed(take.closed),
          m_rowSeconds(take.seconds / static_cast<double>(std::max<std::size_t>(take.plan.frames() - 1, 1)))
    {
        for (std::size_t row = 0; row < take.plan.frames(); ++row) {
            m_places.emplace_back(rejectFrom(readPoint(take.plan, row, take.plan.hipsColumn), Vec3::UnitY()) /
                                  legLength);
            const Vec3 left = readTurn(take.plan, row, take.plan.pelvisColumn) * Vec3::UnitX();
            m_headings.push_back(unwind(std::atan2(-left.z(), left.x()), row > 0 ? m_headings.back() : 0));
        }
    }

    [[nodiscard]] Stretch whole() const { return {0, m_places.size() - 1}; }
    [[nodiscard]] double secondsOf(Stretch stretch) const
    {
        return m_rowSeconds * static_cast<double>(stretch.last - stretch.first);
    }
    [[nodiscard]] Vec3 chordOf(Stretch stretch) const { return m_places[stretch.last] - m_places[stretch.first]; }
    [[nodiscard]] Vec3 startOf(Stretch stretch) const
    {
        return m_places[stretch.first] + chordOf(stretch) * (travels(stretch) ? 0 : 0.5);
    }

    [[nodiscard]] double turnOf(Stretch stretch) const
    {
        return unwind(m_headings[stretch.last] - m_headings[stretch.first], 0);
    }

    [[nodiscard]] bool travels(Stretch stretch) const
    {
        return chordOf(stretch).norm() > (m_closed ? 0.15 : std::max(0.5, 0.15 * secondsOf(stretch)));
    }

    /// Of one that stands, the ends count, since the fades join those.
    [[nodiscard]] double headingOf(Stretch stretch) const
    {
        if (!travels(stretch))
            return m_headings[stretch.first] + turnOf(stretch) / 2;
        const auto headings = std::span(m_headings).subspan(stretch.first, stretch.last - stretch.first + 1);
        return std::reduce(headings.begin(), headings.end()) / static_cast<double>(headings.size());
    }

    /// A walk counts double, or a capture of one would give the wait before it.
    [[nodiscard]] Stretch longestSteady() const
    {
        const std::size_t step = 1 + m_places.size() / 150;
        const auto worth = [&](Stretch stretch) { return secondsOf(stretch) * (travels(stretch) ? 2 : 1); };
        Stretch best{0, std::min(step, whole().last)};
        for (std::size_t first = 0; first < m_places.size(); first += step)
            for (std::size_t last = whole().last; last > first + step; last -= step)
                if (worth({first, last}) > worth(best) && isSteady({first, last}, step))
                    best = {first, last};
        return best;
    }

private:
    [[nodiscard]] bool isSteady(Stretch stretch, std::size_t step) const
    {
        constexpr double furthestAstray = 0.45;
        const bool moves = travels(stretch);
        const Vec3 start = startOf(stretch);
        const Vec3 perRow = chordOf(stretch) * (moves ? 1 / static_cast<double>(stretch.last - stretch.first) : 0);
        for (std::size_t row = stretch.first; row <= stretch.last; row += step)
            if ((start + perRow * static_cast<double>(row - stretch.first) - m_places[row]).norm() > furthestAstray ||
                (moves && std::abs(m_headings[row] - m_headings[stretch.first]) > toRadians(60)))
                return false;
        return std::abs(turnOf(stretch)) < toRadians(40);
    }

    bool m_closed;
    double m_rowSeconds;
    std::vector<Vec3> m_places;
    std::vector<double> m_headings;
};

void moveRows(Plan& plan, const Vec3& from, const Quat& turn)
{
    const ColumnKinds columns(plan);
    for (std::size_t row = 0; row < plan.frames(); ++row) {
        for (const Column column : columns.places)
            writePoint(plan, row, column, turn * (readPoint(plan, row, column) - from));
        for (const Column column : columns.vectors)
            writePoint(plan, row, column, turn * readPoint(plan, row, column));
        for (const Column column : columns.outerTurns)
            writeTurn(plan, row, column, turn * readTurn(plan, row, column));
    }
}

} // namespace

ColumnKinds::ColumnKinds(const Plan& plan) : places{plan.hipsColumn, plan.travelColumn}, outerTurns{plan.pelvisColumn}
{
    for (const PlanLimb& limb : plan.limbs) {
        outerTurns.push_back(limb.frame);
        if (limb.foot != noColumn) {
            places.push_back(limb.sole);
            vectors.push_back(limb.foot);
        }
    }
    for (const PlanStep& step : plan.steps)
        if (step.key != noColumn)
            (std::ranges::count(plan.limbs, step.frame, &PlanLimb::goal) > 0 ? outerTurns : turns).push_back(step.key);
    for (const PlanRoll& roll : plan.rolls)
        turns.push_back(roll.key);
    turns.insert(turns.end(), outerTurns.begin(), outerTurns.end());
}

Course straighten(Take& take, double legLength)
{
    if (const Way way(take, legLength); std::abs(way.turnOf(way.whole())) > toRadians(10))
        take.closed = false; // It goes round a corner.
    const Way way(take, legLength);
    const Stretch kept = take.closed ? way.whole() : way.longestSteady();
    Plan& plan = take.plan;
    plan.rows.resize((kept.last + 1) * plan.rowSize);
    plan.rows.erase(plan.rows.begin(), plan.rows.begin() + static_cast<std::ptrdiff_t>(kept.first * plan.rowSize));
    take.seconds = way.secondsOf(kept);

    const Vec3 chord = way.chordOf(kept) * legLength;
    const double heading = unwind(way.headingOf(kept), 0);
    // Hips that stand askew in a loop, as a boxer's do, are a stance and not a heading.
    const double faced = take.closed && std::abs(heading) < toRadians(60) ? 0 : heading;
    const double ahead = way.travels(kept) ? std::atan2(chord.x(), chord.z()) : faced;
    moveRows(plan, way.startOf(kept) * legLength, rotationAbout(Vec3::UnitY(), -ahead));
    return way.travels(kept) ? Course{chord.norm(), chord.norm() / take.seconds, unwind(heading - ahead, 0)} : Course();
}

} // namespace rigwright::crowd
