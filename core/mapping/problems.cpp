#include "core/mapping/problems.hpp"

#include "core/character/character.hpp"
#include "core/mapping/rules.hpp"

#include <fmt/format.h>

namespace rigwright {
namespace {

class Inspection {
public:
    explicit Inspection(const Character& character)
        : m_character(character),
          m_skeleton(character.skeleton),
          m_mapping(character.mapping),
          m_uses(boneUses(m_skeleton, m_mapping))
    {
    }

    Diagnostics run()
    {
        if (!findPelvis(m_mapping))
            m_problems.push_back({.place = "mapping", .cause = "there is no pelvis"});
        for (const MappingNode& node : m_mapping.nodes) {
            checkComplete(node);
            checkBones(node);
            checkAuxiliary(node);
            checkPlaceUnderParent(node);
        }
        return std::move(m_problems);
    }

private:
    void report(Severity severity, const MappingNode& node, std::string cause, std::optional<BoneIndex> bone = {})
    {
        m_problems.push_back(
            {.severity = severity, .place = placeOf(node), .cause = std::move(cause), .bone = bone, .node = node.id});
    }

    void checkComplete(const MappingNode& node)
    {
        if (!node.extension)
            report(Severity::Error, node, takesAuxiliary(node.type) ? "its extension has no bones" : "it has no bone");
        if (!node.parent && node.type != NodeType::Pelvis)
            report(Severity::Error, node,
                   node.type == NodeType::Effector ? "it is not linked to a limb"
                                                   : "it is not linked to a spine or the pelvis");
    }

    void checkBones(const MappingNode& node)
    {
        for (const auto& chain : {node.auxiliary, node.extension}) {
            if (chain && !isIncluded(m_character, chain->first))
                report(Severity::Error, node,
                       fmt::format("bone '{}' is outside the skeleton's start joint", m_skeleton[chain->first].name));
            for (const BoneIndex bone : bonesOf(m_skeleton, chain)) {
                const MappingNode& holder = *findNode(m_mapping, *m_uses[bone].node);
                // Golaem's own files let a chain start on the bone where its parent's ends.
                const bool hinge = bone == chain->first && (node.parent == holder.id || holder.parent == node.id);
                if (holder.id != node.id && !hinge) {
                    report(Severity::Warning, node,
                           fmt::format("bone '{}' is also in {}", m_skeleton[bone].name, placeOf(holder)), bone);
                    break;
                }
            }
        }
    }

    void checkAuxiliary(const MappingNode& node)
    {
        if (!node.auxiliary || !node.extension)
            return;
        const BoneIndex end = node.auxiliary->last;
        if (end == node.extension->first || !descendsFrom(m_skeleton, node.extension->first, end))
            report(Severity::Error, node,
                   fmt::format("its extension must start below its auxiliary's last bone, '{}'", m_skeleton[end].name),
                   end);
    }

    /// Legs beside the hips and clavicles under the neck are ordinary, so only an effector is held to its parent's
    /// branch.
    void checkPlaceUnderParent(const MappingNode& node)
    {
        const MappingNode& limb = limbOf(m_mapping, node);
        if (&limb == &node || !node.extension || !limb.extension)
            return;
        const BoneIndex limbStart = limb.auxiliary.value_or(*limb.extension).first;
        if (!descendsFrom(m_skeleton, node.extension->first, limbStart))
            report(Severity::Error, node,
                   fmt::format("bone '{}' is not on {}", m_skeleton[node.extension->first].name, placeOf(limb)),
                   node.extension->first);
    }

    const Character& m_character;
    const Skeleton& m_skeleton;
    const Mapping& m_mapping;
    PerBone<BoneUse> m_uses;
    Diagnostics m_problems;
};

} // namespace

Diagnostics mappingProblems(const Character& character)
{
    return Inspection(character).run();
}

} // namespace rigwright
