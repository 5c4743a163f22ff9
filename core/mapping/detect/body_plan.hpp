#pragma once

#include "core/mapping/detect/midline.hpp"

namespace rigwright::detect {

/// One reading of a whole body: what each part is if the view's axes are right, and how well that hangs together.
struct BodyPlan {
    std::vector<Verdict> limbs; ///< Legs first, from the hindmost.
    std::optional<BodyEnd> head;
    std::optional<BodyEnd> tail;
    bool upright = false;
    double standing = 0; ///< Evidence that up is up: about 1 for an animal on its feet, and 2 for a human.
    double facing = 0;   ///< Evidence that the front is the front and not the back; negative if it is against.

    [[nodiscard]] std::span<const Verdict> legs() const;
};

[[nodiscard]] BodyPlan planBody(const View& view);

} // namespace rigwright::detect
