#pragma once

#include "core/character/character.hpp"
#include "core/io/gcha/layout.hpp"

#include <map>

/// What a .gcha does not store, and the codes that we write so that it can be found again.
namespace rigwright::gcha {

/// Links each node to the nearest one above it in the bone tree that it may hang from. A spine or limb with none goes
/// to the pelvis; an effector with none stays unlinked.
void inferLinks(const Skeleton& skeleton, Mapping& mapping);

/// Sets each limb's kind and side. Heads, tails and wings share one code, so they are told apart by the node's name,
/// then by its locations, then by where it reaches.
void inferKinds(Character& character, const std::map<NodeId, ChainCodes>& codes);

[[nodiscard]] ChainCodes codesOf(const Mapping& mapping, const MappingNode& node, const ModelPose& restInCharacter);

/// The usual unit that makes the skeleton most nearly the size of a person.
[[nodiscard]] double inferMetresPerUnit(const Skeleton& skeleton);

} // namespace rigwright::gcha
