#pragma once

#include "core/character/skeleton.hpp"

#include <span>

namespace rigwright {

/// A skeleton's tree as seen from the top. Building it takes linear time, and no walk of it needs recursion.
class Hierarchy {
public:
    Hierarchy() = default;
    explicit Hierarchy(const Skeleton& skeleton);

    [[nodiscard]] std::span<const BoneIndex> roots() const { return m_roots; }
    [[nodiscard]] std::span<const BoneIndex> children(BoneIndex bone) const { return m_children[bone]; }

    /// Every bone, each followed by all that descend from it.
    [[nodiscard]] std::span<const BoneIndex> depthFirst() const { return m_depthFirst; }
    /// `top` and its descendants, depth first.
    [[nodiscard]] std::span<const BoneIndex> subtree(BoneIndex top) const;
    /// In constant time. True also when the two are the same bone.
    [[nodiscard]] bool descendsFrom(BoneIndex bone, BoneIndex ancestor) const;

private:
    std::vector<BoneIndex> m_roots;
    std::vector<BoneIndex> m_depthFirst;
    PerBone<std::vector<BoneIndex>> m_children;
    PerBone<std::size_t> m_place; ///< In m_depthFirst.
    PerBone<std::size_t> m_subtreeSize;
};

} // namespace rigwright
