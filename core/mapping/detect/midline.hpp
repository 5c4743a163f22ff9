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

[[nodiscard]] bool includes(std::span<const Verdict> limbs, LimbKind kind);

/// The midline branches that hang from the bones which carry the limbs.
[[nodiscard]] std::vector<BoneIndex> freeBranches(const View& view, std::span<const Verdict> limbs);

/// How far a branch starts from the body. A control hangs from a root, however far away it stands.
[[nodiscard]] double gapTo(const View& view, std::span<const Verdict> limbs, BoneIndex branch);

/// A branch's share of the skin, or of the bones where there is none.
[[nodiscard]] double massOf(const Figure& figure, BoneIndex bone);

/// The first bone under `root` that is part of the body, and not a null or a root that leads up to it.
[[nodiscard]] BoneIndex firstOfBody(const Figure& figure, BoneIndex root);

/// From `top` along the midline, taking at each fork the child that `value` rates highest.
template <class Value>
std::vector<BoneIndex> followMidline(const View& view, BoneIndex top, Value value)
{
    std::vector<BoneIndex> path;
    for (std::optional<BoneIndex> next = top; next;) {
        path.push_back(*next);
        next.reset();
        for (const BoneIndex child : view.figure[path.back()].children)
            if (!view.symmetry.paired[child] && (!next || value(child) > value(*next)))
                next = child;
    }
    return path;
}

} // namespace rigwright::detect
