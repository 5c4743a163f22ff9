#pragma once

#include "core/math/transform.hpp"

#include <vector>

namespace rigwright {

/// What one constraint met with in one pose.
struct ConstraintTrace {
    bool ran = false;         ///< False while it is off, lacks a target or is caught in a cycle.
    Transform offsetToStay;   ///< The offset with which it would have left the pose as it found it.
    std::vector<Vec3> points; ///< A line in character space that shows its work: a chain, a spring, a ray.
};

} // namespace rigwright
