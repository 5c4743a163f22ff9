#pragma once

#include "core/base/diagnostic.hpp"
#include "core/character/character.hpp"

namespace rigwright {

/// The meshes that no bone moves, each name once.
[[nodiscard]] std::vector<std::string> unskinnedMeshes(const Character& character);

/// Gives the mesh falloff weights, smoothed and with four bones a vertex at most, leaving no vertex behind.
/// Each bone that some of the skin is nearest to gets a capsule that holds that part, unless it has falloff already.
/// If the character is mapped, only mapped bones and those that hang from them are used.
[[nodiscard]] Status skinAutomatically(Character& character, const std::string& mesh);

/// Gives these bones falloff, with capsules that hold the part of the skin that is nearest to each.
[[nodiscard]] Status fitCapsules(Character& character, std::span<const BoneIndex> bones);

} // namespace rigwright
