#pragma once

#include "core/math/vector.hpp"
#include "core/retarget/plan.hpp"

/// Filling a plan's rows.
namespace rigwright::retarget {

/// Makes room for more values in every row, and for this many rows. What the rows hold already stays.
void resizeRows(Plan& plan, std::size_t values, std::size_t frames);

/// Frames must be written in order, since a turn takes the sign that is nearest the one before.
void writeTurn(Plan& plan, std::size_t frame, Column column, const Quat& turn);
void writeValues(Plan& plan, std::size_t frame, Column column, std::initializer_list<double> values);
void writePoint(Plan& plan, std::size_t frame, Column column, const Vec3& point);

[[nodiscard]] Quat readTurn(const Plan& plan, std::size_t frame, Column column);
[[nodiscard]] Vec3 readPoint(const Plan& plan, std::size_t frame, Column column);

} // namespace rigwright::retarget
