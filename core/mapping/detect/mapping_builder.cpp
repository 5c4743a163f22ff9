#include "core/mapping/detect/mapping_builder.hpp"

#include "core/mapping/ik_plane.hpp"
#include "core/mapping/rules.hpp"

#include <fmt/format.h>

namespace rigwright::detect {

MappingBuilder::MappingBuilder(const Figure& figure)
    : m_figure(figure), m_holders(figure.joints.size()), m_rolls(figure.joints.size(), false)
{
}

std::optional<NodeId> MappingBuilder::add(MappingNode node, const Run& run, const Vec3& normal,
                                          const Vec3& auxiliaryNormal)
{
    node.id = static_cast<NodeId>(m_mapping.nodes.size() + 1);
    node.extension = claim(run.extension, node.id, normal);
    if (!node.extension)
        return std::nullopt;
    node.auxiliary = claim(run.auxiliary, node.id, auxiliaryNormal);

    const std::string wanted = node.name;
    for (int number = ++m_names[wanted]; number > 1; number = ++m_names[wanted]) {
        node.name = fmt::format("{}{}", wanted, number);
        if (m_names.try_emplace(node.name, 1).second)
            break;
    }
    return m_mapping.nodes.emplace_back(std::move(node)).id;
}

void MappingBuilder::addRollBone(BoneIndex bone, NodeId limb)
{
    if (m_holders[bone].value_or(limb) != limb || m_rolls[bone])
        return;
    m_holders[bone] = limb;
    m_rolls[bone] = true;
    m_mapping.rollBones.push_back({bone});
}

void MappingBuilder::pair(NodeId a, NodeId b)
{
    m_mapping.nodes[toSize(a) - 1].twin = b;
    m_mapping.nodes[toSize(b) - 1].twin = a;
}

NodeId MappingBuilder::trunkFor(BoneIndex bone) const
{
    const auto inTrunk = [&](BoneIndex each) {
        return m_holders[each] && !takesAuxiliary(node(*m_holders[each]).type);
    };
    for (auto above = m_figure[bone].parent; above; above = m_figure[*above].parent)
        if (inTrunk(*above))
            return *m_holders[*above];
    const auto distance = [&](BoneIndex each) {
        return inTrunk(each) ? (m_figure[each].at - m_figure[bone].at).norm() : HUGE_VAL;
    };
    return *m_holders[std::ranges::min(m_figure.evidence.bones, {}, distance)];
}

std::optional<Chain> MappingBuilder::claim(std::span<const BoneIndex> bones, NodeId id, const Vec3& normal)
{
    const auto free = [&](BoneIndex bone) { return isFree(bone); };
    const auto first = std::ranges::find_if(bones, free);
    const auto last = std::find_if_not(first, bones.end(), free);
    if (first == last)
        return std::nullopt;
    for (const BoneIndex bone : std::span(first, last))
        m_holders[bone] = id;
    return Chain{*first, *(last - 1), normalInBone(normal, m_figure.pose[*first])};
}

} // namespace rigwright::detect
