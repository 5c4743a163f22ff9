#pragma once

#include "core/mapping/detect/midline.hpp"

namespace rigwright::detect {

/// The midline branch that trails the body, among those that carry none of these limbs. Unset if one is pinned.
[[nodiscard]] std::optional<BodyEnd> findTail(const View& view, std::span<const Verdict> limbs,
                                              const std::optional<BodyEnd>& head);

} // namespace rigwright::detect
