#pragma once

#include "core/character/character.hpp"

#include <stdexcept>

/// Finding a test's bones and nodes by name. A wrong name throws, which fails the test.
namespace rigwright::test {

using Names = std::vector<std::string>;

[[nodiscard]] inline BoneIndex boneNamed(const Character& character, const std::string& name)
{
    if (const auto bone = findBone(character.skeleton, name))
        return *bone;
    throw std::invalid_argument("no bone is named " + name);
}

[[nodiscard]] inline const MappingNode& nodeNamed(const Character& character, const char* name)
{
    if (const MappingNode* node = findNode(character.mapping, name))
        return *node;
    throw std::invalid_argument(std::string("no node is named ") + name);
}

[[nodiscard]] inline Names namesIn(const Character& character, const std::optional<Chain>& chain)
{
    Names names;
    for (const BoneIndex bone : bonesOf(character.skeleton, chain))
        names.push_back(character.skeleton[bone].name);
    return names;
}

} // namespace rigwright::test
