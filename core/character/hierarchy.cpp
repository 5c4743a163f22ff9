#include "core/character/hierarchy.hpp"

namespace rigwright {

Hierarchy::Hierarchy(const Skeleton& skeleton)
    : m_children(skeleton.size()), m_place(skeleton.size()), m_subtreeSize(skeleton.size(), 1)
{
    for (const BoneIndex bone : skeleton.indices()) {
        const auto parent = skeleton[bone].parent;
        (parent ? m_children[*parent] : m_roots).push_back(bone);
    }
    for (const BoneIndex bone : skeleton.indices() | std::views::reverse)
        if (const auto parent = skeleton[bone].parent)
            m_subtreeSize[*parent] += m_subtreeSize[bone];

    m_depthFirst.reserve(skeleton.size());
    std::vector<BoneIndex> waiting(m_roots.rbegin(), m_roots.rend());
    while (!waiting.empty()) {
        const BoneIndex bone = waiting.back();
        waiting.pop_back();
        m_place[bone] = m_depthFirst.size();
        m_depthFirst.push_back(bone);
        waiting.insert(waiting.end(), m_children[bone].rbegin(), m_children[bone].rend());
    }
}

std::span<const BoneIndex> Hierarchy::subtree(BoneIndex top) const
{
    return depthFirst().subspan(m_place[top], m_subtreeSize[top]);
}

bool Hierarchy::descendsFrom(BoneIndex bone, BoneIndex ancestor) const
{
    return m_place[bone] >= m_place[ancestor] && m_place[bone] < m_place[ancestor] + m_subtreeSize[ancestor];
}

} // namespace rigwright
