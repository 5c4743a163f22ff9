#pragma once

#include "core/mapping/detect/view.hpp"

namespace rigwright::detect {

/// The arms, wings and fins among the girdles that are not `legs`, the likeliest first, with whatever else is pinned.
/// `nose` is where the head leads, in the view.
[[nodiscard]] std::vector<Verdict> findUpperLimbs(const View& view, std::span<const Verdict> legs, const Vec3& nose);

} // namespace rigwright::detect
