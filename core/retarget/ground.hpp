#pragma once

#include "core/math/vector.hpp"
#include "core/retarget/retarget_options.hpp"

namespace rigwright {

/// In metres, at a point of character space.
[[nodiscard]] double groundHeight(const Hills& hills, double x, double z);
/// Unit length.
[[nodiscard]] Vec3 groundNormal(const Hills& hills, double x, double z);

} // namespace rigwright
