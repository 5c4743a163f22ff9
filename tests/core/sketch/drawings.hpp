#pragma once

#include "core/character/character.hpp"
#include "core/sketch/sketch.hpp"

#include <algorithm>

/// Strokes for the tests of sketching, on a sheet about 2 high.
namespace rigwright::test {

inline const Polyline spineDrawnDownward{{0, 1.75}, {0, 0.95}};
inline const Polyline armDrawnInward{{0.56, 1.1}, {0.26, 1.22}, {0, 1.46}};
inline const Polyline straightLeg{{0, 0.95}, {0.06, 0.08}};

inline const Polyline levelSpine{{-0.65, 1}, {0.6, 1}};
/// Three legs, a wing and a tail.
inline const std::vector<Polyline> horseLimbs{{{0.48, 0.98}, {0.53, 0.52}, {0.48, 0.1}},
                                              {{-0.04, 0.1}, {-0.04, 0.98}},
                                              {{-0.56, 0.98}, {-0.7, 0.5}, {-0.62, 0.1}},
                                              {{0.28, 1.02}, {0.3, 1.5}, {-0.1, 1.95}},
                                              {{-0.66, 1.02}, {-0.95, 1.02}, {-1.12, 0.62}}};

/// In alphabetical order, with spaces between.
[[nodiscard]] inline std::string limbNames(const Character& character)
{
    std::vector<std::string> names;
    for (const MappingNode* limb : nodesOfType(character.mapping, NodeType::Limb))
        names.push_back(limb->name);
    std::ranges::sort(names);
    std::string list;
    for (const std::string& name : names)
        list += (list.empty() ? "" : " ") + name;
    return list;
}

[[nodiscard]] inline std::ptrdiff_t countLimbs(const Character& character, LimbKind kind)
{
    return std::ranges::count(nodesOfType(character.mapping, NodeType::Limb), kind, &MappingNode::kind);
}

/// How far the rest pose is from its own mirror image, in metres.
[[nodiscard]] inline double asymmetryOf(const Character& character)
{
    const ModelPose rest = restInCharacter(character);
    double worst = 0;
    for (const MappingNode& node : character.mapping.nodes) {
        const auto bones = bonesOf(character.skeleton, node.extension);
        const auto twins =
            node.twin ? bonesOf(character.skeleton, findNode(character.mapping, *node.twin)->extension) : bones;
        for (std::size_t i = 0; i < bones.size(); ++i) {
            const Vec3 mirrored = rest[twins.at(i)].translation().cwiseProduct(Vec3(-1, 1, 1));
            worst = std::max(worst, (rest[bones[i]].translation() - mirrored).norm());
        }
    }
    return worst;
}

} // namespace rigwright::test
