#pragma once

#include "core/retarget/ground.hpp"
#include "render/camera.hpp"

#include <algorithm>

namespace rigwright {

/// Lifts what a perspective camera looks at, and then tilts it down, until both are `clearance` above the hills.
inline void keepAboveGround(Camera& camera, const Hills& hills, double clearance)
{
    const auto lack = [&](const Vec3& point) {
        return std::max(groundHeight(hills, point.x(), point.z()) + clearance - point.y(), 0.0);
    };
    camera.shift({0, lack(camera.target()), 0});
    constexpr int halfTurnPixels = 400; // By then the eye is straight above the target.
    for (int step = 0; step < halfTurnPixels && lack(camera.rayThrough({}).origin) > 0; ++step)
        camera.orbit({0, 1});
}

} // namespace rigwright
