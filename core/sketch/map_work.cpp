#include "core/sketch/map_work.hpp"

#include "core/mapping/layout.hpp"
#include "core/mapping/rules.hpp"
#include "core/rig/skeleton_edits.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace rigwright::sketch {
namespace {

constexpr std::array bothChainRoles{ChainRole::Auxiliary, ChainRole::Extension};

class MapWorkCarrier {
public:
    MapWorkCarrier(const Character& character, const Character& untouched, const Renaming& nodeNames)
        : m_character(character), m_untouched(untouched), m_nodeNames(nodeNames)
    {
        findUsersNodes();
    }

    CarriedMapping run(Mapping fresh)
    {
        std::map<NodeId, const MappingNode*> predecessors;
        for (const MappingNode& plain : m_untouched.mapping.nodes) {
            const MappingNode* successor = findNode(fresh, m_nodeNames(plain.name));
            const MappingNode* users = usersNode(plain.id);
            if (users == nullptr && successor != nullptr) {
                lose(*successor, "the sketch makes it again, though it was removed");
            } else if (users != nullptr && successor == nullptr && isTuned(*users, plain)) {
                lose(*users, "the node is gone, so its settings are dropped");
            } else if (users != nullptr && successor != nullptr) {
                predecessors[successor->id] = users;
                carrySettings(*users, plain, *findNode(fresh, successor->id));
            }
        }
        carryNames(fresh);
        // With other nodes than before, the old places could overlap.
        if (predecessors.size() == fresh.nodes.size())
            for (MappingNode& node : fresh.nodes)
                node.position = predecessors[node.id]->position;
        continueIds(fresh, predecessors);
        Mapping own = ownWork();
        return {std::move(fresh), std::move(own), std::move(m_losses)};
    }

private:
    /// By name, or for one that was renamed, by its chain.
    void findUsersNodes()
    {
        for (const bool byName : {true, false}) {
            for (const MappingNode& plain : m_untouched.mapping.nodes) {
                const auto same = std::ranges::find_if(m_character.mapping.nodes, [&](const MappingNode& node) {
                    return node.type == plain.type && !isSketchs(node) &&
                           (byName ? node.name == plain.name : hasSameEnds(node.extension, plain.extension));
                });
                if (same != m_character.mapping.nodes.end())
                    m_usersNodes.emplace(plain.id, &*same);
            }
        }
    }

    const MappingNode* usersNode(std::optional<NodeId> plain) const
    {
        const auto found = plain ? m_usersNodes.find(*plain) : m_usersNodes.end();
        return found == m_usersNodes.end() ? nullptr : found->second;
    }

    bool isSketchs(const MappingNode& node) const
    {
        return std::ranges::any_of(m_usersNodes, [&](const auto& pair) { return pair.second == &node; });
    }

    bool hasSameEnds(const std::optional<Chain>& users, const std::optional<Chain>& plain) const
    {
        if (!users || !plain)
            return users.has_value() == plain.has_value();
        return m_character.skeleton[users->first].name == m_untouched.skeleton[plain->first].name &&
               m_character.skeleton[users->last].name == m_untouched.skeleton[plain->last].name;
    }

    bool hasOwnPlane(const std::optional<Chain>& users, const std::optional<Chain>& plain) const
    {
        return users && hasSameEnds(users, plain) && !users->normalInFirst.isApprox(plain->normalInFirst, 1e-3);
    }

    bool isRewired(const MappingNode& users, const MappingNode& plain) const
    {
        const auto linksAlike = [&](std::optional<NodeId> link, std::optional<NodeId> plainLink) {
            const MappingNode* expected = usersNode(plainLink);
            return expected != nullptr ? link == expected->id : !link;
        };
        return users.kind != plain.kind || users.side != plain.side || !linksAlike(users.parent, plain.parent) ||
               !linksAlike(users.twin, plain.twin) || !hasSameEnds(users.auxiliary, plain.auxiliary) ||
               !hasSameEnds(users.extension, plain.extension);
    }

    bool isTuned(const MappingNode& users, const MappingNode& plain) const
    {
        return users.posing != plain.posing || hasOwnPlane(users.auxiliary, plain.auxiliary) ||
               hasOwnPlane(users.extension, plain.extension);
    }

    void carrySettings(const MappingNode& users, const MappingNode& plain, MappingNode& successor)
    {
        successor.posing = users.posing;
        // A sketched bone always bends about its X, so a plane along its axes means the same on the new bone.
        for (const ChainRole role : bothChainRoles)
            if (successor.chain(role) && hasOwnPlane(users.chain(role), plain.chain(role)))
                successor.chain(role)->normalInFirst = users.chain(role)->normalInFirst;
        if (users.name != plain.name)
            m_usersNames.emplace_back(successor.id, &users);
        if (isRewired(users, plain))
            lose(users, "its chains, links, kind and side go back to the sketch's");
    }

    void carryNames(Mapping& fresh)
    {
        for (const auto& [successor, users] : m_usersNames) {
            const MappingNode* holder = findNode(fresh, users->name);
            if (holder == nullptr)
                findNode(fresh, successor)->name = users->name;
            else if (holder->id != successor)
                lose(*users, "the sketch gives its name to another node");
        }
    }

    /// Others may refer to a node by its id, so it keeps that, and new nodes get ids that were never in use.
    void continueIds(Mapping& fresh, const std::map<NodeId, const MappingNode*>& predecessors) const
    {
        std::uint32_t unused = 0;
        for (const MappingNode& node : m_character.mapping.nodes)
            unused = std::max(unused, static_cast<std::uint32_t>(node.id) + 1);
        std::map<NodeId, NodeId> ids;
        for (const MappingNode& node : fresh.nodes)
            ids[node.id] =
                predecessors.contains(node.id) ? predecessors.at(node.id)->id : static_cast<NodeId>(unused++);
        for (MappingNode& node : fresh.nodes) {
            node.id = ids[node.id];
            for (std::optional<NodeId>* link : {&node.parent, &node.twin})
                if (*link)
                    *link = ids[**link];
        }
    }

    Mapping ownWork()
    {
        Mapping own{.rollBones = m_character.mapping.rollBones};
        for (const MappingNode& node : m_character.mapping.nodes) {
            if (isSketchs(node))
                continue;
            const bool onOwnBones = !node.extension || m_character.boneSettings[node.extension->first].origin->added;
            if (onOwnBones && node.type != NodeType::Pelvis)
                own.nodes.push_back(node);
            else
                lose(node, "the sketch maps its bones anew, so the node is dropped");
        }
        for (const DetachedPart& part : m_character.mapping.detachedParts)
            m_losses.push_back(warning({.place = fmt::format("bone '{}'", m_character.skeleton[part.bone].name),
                                        .cause = "it no longer follows its limb"}));
        return own;
    }

    void lose(const MappingNode& node, std::string cause)
    {
        m_losses.push_back(warning({.place = placeOf(node), .cause = std::move(cause)}));
    }

    const Character& m_character;
    const Character& m_untouched;
    const Renaming& m_nodeNames;
    std::map<NodeId, const MappingNode*> m_usersNodes;               ///< By the id of the untouched node.
    std::vector<std::pair<NodeId, const MappingNode*>> m_usersNames; ///< A fresh node, and whose name it is to take.
    Diagnostics m_losses;
};

} // namespace

CarriedMapping carryMapWork(const Character& character, const Character& untouched, Mapping fresh,
                            const Renaming& nodeNames)
{
    return MapWorkCarrier(character, untouched, nodeNames).run(std::move(fresh));
}

Mapping joinMappings(Mapping made, const Mapping& own)
{
    for (MappingNode node : own.nodes) {
        const std::string name = node.name;
        for (int number = 2; findNode(made, node.name) != nullptr; ++number)
            node.name = fmt::format("{}{}", name, number);
        made.nodes.push_back(std::move(node));
    }
    for (MappingNode& node : made.nodes) {
        if (node.parent && findNode(made, *node.parent) == nullptr)
            node.parent.reset();
        if (const MappingNode* twin = node.twin ? findNode(made, *node.twin) : nullptr;
            twin == nullptr || twin->twin != node.id)
            node.twin.reset();
    }
    made.rollBones = own.rollBones;
    if (!own.nodes.empty())
        layOut(made);
    return made;
}

} // namespace rigwright::sketch
