#pragma once

#include "core/mapping/detect/body_plan.hpp"

namespace rigwright::detect {

/// The sum of the votes for the view's front over its back. A clear cue, such as a human's feet, counts about 1.
[[nodiscard]] double facingEvidence(const View& view, const BodyPlan& plan);

/// The side of the body that one of a girdle's members is on.
[[nodiscard]] Side sideOf(const View& view, const Girdle& girdle, const Appendage& member);

/// The side that most of an appendage's bones are named for.
[[nodiscard]] Side namedSide(const Figure& figure, const Appendage& appendage);

} // namespace rigwright::detect
