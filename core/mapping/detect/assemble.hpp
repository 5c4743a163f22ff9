#pragma once

#include "core/mapping/detect/body_plan.hpp"

namespace rigwright::detect {

/// Turns a body plan into nodes: named, linked, twinned and assessed, with no bone in two of them.
[[nodiscard]] Mapping assembleMapping(const View& view, const BodyPlan& plan);

} // namespace rigwright::detect
