#pragma once

#include "core/mapping/detect/view.hpp"

namespace rigwright::detect {

/// A run of midline bones that leaves the trunk: a neck and head, or a tail.
struct BodyEnd {
    std::vector<BoneIndex> path; ///< To the end of the branch, which for a head may be past the skull.
    Vec3 tip = Vec3::Zero();     ///< In the view.
    double confidence = 0;
};

/// Whether the trunk stands above the legs, as a human's or a centaur's does.
[[nodiscard]] bool standsUpright(const View& view, std::span<const Verdict> limbs);

/// The midline branch that leads the body, among those that carry none of these limbs.
[[nodiscard]] std::optional<BodyEnd> findHead(const View& view, std::span<const Verdict> limbs);

/// The one that trails it.
[[nodiscard]] std::optional<BodyEnd> findTail(const View& view, std::span<const Verdict> limbs,
                                              const std::optional<BodyEnd>& head);

/// The place of the skull on a head's path. Before it is the neck; after it are a snout, a crest or a tip bone.
[[nodiscard]] std::size_t findSkull(const Figure& figure, const Symmetry& symmetry, std::span<const BoneIndex> path);

/// The first bone of the main hierarchy that is part of the body, and not a null or a root that leads up to it.
[[nodiscard]] BoneIndex firstOfBody(const Figure& figure);

} // namespace rigwright::detect
