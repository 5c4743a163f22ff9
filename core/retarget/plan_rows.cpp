#include "core/retarget/plan_rows.hpp"

#include "core/base/ids.hpp"

#include <algorithm>

namespace rigwright::retarget {

void resizeRows(Plan& plan, std::size_t values, std::size_t frames)
{
    const std::size_t rowSize = (values + Plan::rowAlignment - 1) / Plan::rowAlignment * Plan::rowAlignment;
    std::vector<float> rows(rowSize * frames);
    for (std::size_t frame = 0; !plan.rows.empty() && frame < frames; ++frame)
        std::ranges::copy(plan.row(frame), &rows[frame * rowSize]);
    plan.rowSize = rowSize;
    plan.rows = std::move(rows);
}

void writeValues(Plan& plan, std::size_t frame, Column column, std::initializer_list<double> values)
{
    std::ranges::transform(values, &plan.rows[frame * plan.rowSize + toSize(column)],
                           [](double value) { return static_cast<float>(value); });
}

void writeTurn(Plan& plan, std::size_t frame, Column column, const Quat& turn)
{
    const double sign = frame > 0 && readTurn(plan, frame - 1, column).dot(turn) < 0 ? -1 : 1;
    writeValues(plan, frame, column, {sign * turn.x(), sign * turn.y(), sign * turn.z(), sign * turn.w()});
}

void writePoint(Plan& plan, std::size_t frame, Column column, const Vec3& point)
{
    writeValues(plan, frame, column, {point.x(), point.y(), point.z()});
}

Quat readTurn(const Plan& plan, std::size_t frame, Column column)
{
    return Quatf(&plan.row(frame)[toSize(column)]).cast<double>();
}

Vec3 readPoint(const Plan& plan, std::size_t frame, Column column)
{
    return Vec3f(&plan.row(frame)[toSize(column)]).cast<double>();
}

} // namespace rigwright::retarget
