#pragma once

#include "core/base/diagnostic.hpp"
#include "core/mapping/detect/body_plan.hpp"
#include "core/mapping/detect/reading.hpp"

namespace rigwright::detect {

/// Where detection went against the file, or had little to go on: the axes, and sides that names contradict.
[[nodiscard]] Diagnostics listDoubts(const View& view, const Reading& reading, const BodyPlan& plan);

} // namespace rigwright::detect
