#pragma once

#include "core/retarget/retarget_options.hpp"
#include "render/scene.hpp"

namespace rigwright {

/// Rolling ground that fades out at `radius` metres from `centre`, or else from where the camera looks.
[[nodiscard]] SceneLayer terrainLayer(const Hills& hills, double radius, const std::optional<Vec3>& centre = {});

} // namespace rigwright
