#pragma once

#include "core/mapping/detect/body_plan.hpp"

namespace rigwright::detect {

struct UnitEstimate {
    double metresPerUnit = 1;
    std::string explanation; ///< For a warning.
};

/// For a file that states no unit: a common one that gives the body a likely size, else whatever does.
[[nodiscard]] UnitEstimate estimateUnit(const View& view, const BodyPlan& plan);

} // namespace rigwright::detect
