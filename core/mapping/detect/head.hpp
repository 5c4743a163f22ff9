#pragma once

#include "core/mapping/detect/midline.hpp"

namespace rigwright::detect {

/// The midline branch that leads the body, among those that carry none of these limbs. Unset if one is pinned.
[[nodiscard]] std::optional<BodyEnd> findHead(const View& view, std::span<const Verdict> limbs);

/// The place of the skull on a head's path. Before it is the neck; after it are a snout, a crest or a tip bone.
[[nodiscard]] std::size_t findSkull(const Figure& figure, const Symmetry& symmetry, std::span<const BoneIndex> path);

} // namespace rigwright::detect
