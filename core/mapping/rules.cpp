#include "core/mapping/rules.hpp"

#include <fmt/format.h>

#include <cmath>
#include <set>

namespace rigwright {
namespace {

/// Also true where the links above `node` already run in a circle.
bool hangsBelow(const Mapping& mapping, const MappingNode* node, NodeId top)
{
    for (std::size_t steps = 0; node; ++steps) {
        if (node->id == top || steps > mapping.nodes.size())
            return true;
        node = node->parent ? findNode(mapping, *node->parent) : nullptr;
    }
    return false;
}

Status checkChain(const Skeleton& skeleton, const Chain& chain)
{
    if (!skeleton.contains(chain.first) || !skeleton.contains(chain.last))
        return refusal("a chain names a bone that is not in the skeleton");
    if (!descendsFrom(skeleton, chain.last, chain.first))
        return refusal(fmt::format("bone '{}' does not descend from bone '{}'", skeleton[chain.last].name,
                                   skeleton[chain.first].name));
    if (!chain.normalInFirst.allFinite() || std::abs(chain.normalInFirst.norm() - 1) > 1e-3)
        return refusal("an IK plane's normal is not of unit length");
    return {};
}

Status checkNode(const Skeleton& skeleton, const Mapping& mapping, const MappingNode& node)
{
    if (node.parent)
        if (Status linked = canConnect(mapping, *node.parent, node.id); !linked)
            return linked;
    if (node.twin) {
        const MappingNode* twin = findNode(mapping, *node.twin);
        if (!twin || twin == &node || twin->twin != node.id || twin->type != node.type)
            return refusal("its mirror twin does not name it back");
    }
    if (node.auxiliary && !takesAuxiliary(node.type))
        return refusal("only limbs and effectors have an auxiliary chain");
    if (node.type == NodeType::Pelvis && node.extension && node.extension->first != node.extension->last)
        return refusal("the pelvis is a single bone");
    if (!std::isfinite(node.position.x) || !std::isfinite(node.position.y))
        return refusal("its position is not a number");
    for (const auto& chain : {node.auxiliary, node.extension})
        if (chain)
            if (Status sound = checkChain(skeleton, *chain); !sound)
                return sound;
    return {};
}

} // namespace

Status canHang(NodeType parent, NodeType child)
{
    const bool trunk = parent == NodeType::Pelvis || parent == NodeType::Spine;
    if (child == NodeType::Pelvis)
        return refusal("the pelvis is the top of the body and hangs from nothing");
    if (child == NodeType::Spine && !trunk)
        return refusal("a spine hangs from the pelvis or another spine");
    if (child == NodeType::Limb && !trunk)
        return refusal("a limb hangs from a spine or the pelvis");
    if (child == NodeType::Effector && parent != NodeType::Limb)
        return refusal("an effector hangs from a limb");
    return {};
}

Status canConnect(const Mapping& mapping, NodeId parent, NodeId child)
{
    const MappingNode* above = findNode(mapping, parent);
    const MappingNode* below = findNode(mapping, child);
    if (!above || !below)
        return refusal("a link names a node that is not in the mapping");
    if (parent == child)
        return refusal("a node cannot hang from itself");
    if (Status allowed = canHang(above->type, below->type); !allowed)
        return allowed;
    if (hangsBelow(mapping, above, child))
        return refusal(
            fmt::format("'{}' already hangs below '{}', so this would make a loop", above->name, below->name));
    return {};
}

bool takesAuxiliary(NodeType type)
{
    return type == NodeType::Limb || type == NodeType::Effector;
}

Status checkMappingIntegrity(const Skeleton& skeleton, const Mapping& mapping)
{
    if (nodesOfType(mapping, NodeType::Pelvis).size() > 1)
        return refusal("a character has only one pelvis");
    std::set<NodeId> ids;
    std::set<std::string_view> names;
    for (const MappingNode& node : mapping.nodes)
        if (node.name.empty() || !ids.insert(node.id).second || !names.insert(node.name).second)
            return failure({.place = placeOf(node), .cause = "every node needs a name and an id of its own"});
    for (const MappingNode& node : mapping.nodes)
        if (const Status sound = checkNode(skeleton, mapping, node); !sound)
            return failure({.place = placeOf(node), .cause = sound.error().cause, .node = node.id});

    std::set<BoneIndex> rolling;
    for (const RollBone& roll : mapping.rollBones) {
        if (!skeleton.contains(roll.bone) || !rolling.insert(roll.bone).second)
            return refusal("a roll bone is listed twice, or is not in the skeleton");
        if (roll.share && (std::isnan(*roll.share) || *roll.share < 0 || *roll.share > 1))
            return refusal("a roll bone's share must be from 0 to 1");
    }
    for (const DetachedPart& part : mapping.detachedParts)
        if (!skeleton.contains(part.bone) || !ids.contains(part.limb))
            return refusal("a detached part names a bone or a limb that does not exist");
    return {};
}

std::string placeOf(const MappingNode& node)
{
    return fmt::format("{} '{}'", nameOf(node.type), node.name);
}

} // namespace rigwright
