#pragma once

#include "core/base/diagnostic.hpp"
#include "core/character/character.hpp"

#include <set>

namespace rigwright {

/// Each once, in the source's order.
[[nodiscard]] std::vector<std::string> meshNamesOf(const Character& character);

/// Whether some group has it as a member.
[[nodiscard]] bool isGrouped(std::span<const VariantGroup> groups, std::string_view name, bool isGroup);

/// Whether names are unique, weights are not negative, and no group holds itself or one that does not exist.
[[nodiscard]] Status checkVariants(std::span<const VariantGroup> groups);

/// For each bone that carries several rigid meshes which are in no group, a group that picks one of them.
[[nodiscard]] std::vector<VariantGroup> suggestedGroups(const Character& character);

/// An empty group, under a name that is free.
void addVariantGroup(Project& project);
/// Its members stay, outside any group.
void removeVariantGroup(Project& project, std::size_t group);
[[nodiscard]] Status renameVariantGroup(Project& project, std::size_t group, const std::string& name);
/// Adds the member, or changes its weight. Refuses what `checkVariants` would.
[[nodiscard]] Status setVariant(Project& project, std::size_t group, const Variant& member);
void removeVariant(Project& project, std::size_t group, const Variant& member);

/// The meshes that one member of a crowd wears. A seed gives the same answer on every platform.
[[nodiscard]] std::set<std::string> wornMeshes(const Character& character, std::uint32_t seed);

} // namespace rigwright
