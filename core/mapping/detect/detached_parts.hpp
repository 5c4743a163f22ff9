#pragma once

#include "core/mapping/detect/figure.hpp"

namespace rigwright::detect {

/// The skinned branches that stand at the end of one of the mapping's limbs but do not hang from it.
[[nodiscard]] std::vector<DetachedPart> findDetachedParts(const Figure& figure, const Mapping& mapping);

} // namespace rigwright::detect
