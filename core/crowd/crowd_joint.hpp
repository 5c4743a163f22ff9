#pragma once

#include <array>

namespace rigwright {

/// Where one bone of one member is, as two vec4 that a shader can take. A point that the bone carries, given in
/// character space at rest, goes to `position + scale * (turn * (point - the bone's rest position))`.
struct alignas(32) CrowdJoint {
    std::array<float, 4> turn{0, 0, 0, 1}; ///< A unit quaternion, as x, y, z, w.
    std::array<float, 3> position{};
    float scale = 1;
};

} // namespace rigwright
