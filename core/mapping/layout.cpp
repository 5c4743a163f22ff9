#include "core/mapping/layout.hpp"

#include <algorithm>
#include <map>

namespace rigwright {
namespace {

constexpr double columnGap = 24;
constexpr double rowPitch = nodeHeight + 7;

/// Where a node goes among its siblings, from the top.
int rankOf(const MappingNode& node)
{
    if (node.type != NodeType::Limb)
        return node.type == NodeType::Pelvis ? 0 : 1;
    constexpr std::array order{LimbKind::Head, LimbKind::Wing,  LimbKind::Arm,
                               LimbKind::Leg,  LimbKind::Other, LimbKind::Tail};
    return 2 + static_cast<int>(std::ranges::find(order, node.kind) - order.begin());
}

using Children = std::map<std::optional<NodeId>, std::vector<MappingNode*>>;

std::vector<MappingNode*> depthFirst(Children& children)
{
    std::vector<MappingNode*> order;
    std::vector<MappingNode*> waiting(children[std::nullopt].rbegin(), children[std::nullopt].rend());
    while (!waiting.empty()) {
        order.push_back(waiting.back());
        waiting.pop_back();
        const auto& below = children[order.back()->id];
        waiting.insert(waiting.end(), below.rbegin(), below.rend());
    }
    return order;
}

} // namespace

double nodeWidth(NodeType type)
{
    return type == NodeType::Pelvis || type == NodeType::Spine ? 104 : 156;
}

void layOut(Mapping& mapping)
{
    Children children;
    for (MappingNode& node : mapping.nodes)
        children[node.parent].push_back(&node);
    for (auto& [parent, siblings] : children)
        std::ranges::stable_sort(siblings, {}, [](const MappingNode* node) { return rankOf(*node); });
    const std::vector<MappingNode*> order = depthFirst(children);

    // The trunk takes the first columns. Limbs share the next, and effectors the last.
    double limbColumn = 0;
    for (MappingNode* node : children[std::nullopt])
        node->position.x = 0;
    for (const MappingNode* node : order) {
        if (node->type != NodeType::Pelvis && node->type != NodeType::Spine)
            continue;
        const double next = node->position.x + nodeWidth(node->type) + columnGap;
        limbColumn = std::max(limbColumn, next);
        for (MappingNode* child : children[node->id])
            child->position.x = next;
    }
    double nextRow = 0;
    for (MappingNode* node : order) {
        if (node->type == NodeType::Limb)
            node->position.x = limbColumn;
        else if (node->type == NodeType::Effector)
            node->position.x = limbColumn + nodeWidth(NodeType::Limb) + columnGap;
        if (children[node->id].empty()) {
            node->position.y = nextRow;
            nextRow += rowPitch;
        }
    }
    for (MappingNode* node : order | std::views::reverse)
        if (const auto& below = children[node->id]; !below.empty())
            node->position.y = (below.front()->position.y + below.back()->position.y) / 2;
}

} // namespace rigwright
