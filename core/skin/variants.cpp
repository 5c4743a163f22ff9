#include "core/skin/variants.hpp"

#include "core/base/names.hpp"
#include "core/character/skinning.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <random>

namespace rigwright {
namespace {

auto sameAs(std::string_view name, bool isGroup)
{
    return [=](const Variant& member) { return member.name == name && member.isGroup == isGroup; };
}

/// Takes away the groups that nothing holds until none is left, or only those in a loop.
bool hasLoop(std::span<const VariantGroup> groups)
{
    std::map<std::string_view, int> holders;
    for (const VariantGroup& group : groups)
        for (const Variant& member : group.members)
            holders[member.name] += member.isGroup ? 1 : 0;
    std::vector<const VariantGroup*> loose;
    for (const VariantGroup& group : groups)
        if (holders[group.name] == 0)
            loose.push_back(&group);
    for (std::size_t i = 0; i < loose.size(); ++i)
        for (const Variant& member : loose[i]->members)
            if (member.isGroup && --holders[member.name] == 0)
                loose.push_back(&*std::ranges::find(groups, member.name, &VariantGroup::name));
    return loose.size() < groups.size();
}

/// `share` is from 0 up to 1. Nothing is picked where every weight is 0.
std::span<const Variant> pickOne(std::span<const Variant> members, double share)
{
    double left = 0;
    for (const Variant& member : members)
        left += member.weight * share;
    for (const Variant& member : members) {
        left -= member.weight;
        if (left < 0)
            return {&member, 1};
    }
    return {};
}

Status change(Project& project, const std::function<void(std::vector<VariantGroup>&)>& edit)
{
    std::vector<VariantGroup> groups = project.body.variants;
    edit(groups);
    return checkVariants(groups).map([&] { project.body.variants = std::move(groups); });
}

} // namespace

std::vector<std::string> meshNamesOf(const Character& character)
{
    std::vector<std::string> names;
    std::set<std::string_view> met;
    for (const Mesh& mesh : character.meshes)
        if (met.insert(mesh.name).second)
            names.push_back(mesh.name);
    return names;
}

bool isGrouped(std::span<const VariantGroup> groups, std::string_view name, bool isGroup)
{
    return std::ranges::any_of(
        groups, [&](const VariantGroup& group) { return std::ranges::any_of(group.members, sameAs(name, isGroup)); });
}

Status checkVariants(std::span<const VariantGroup> groups)
{
    std::set<std::string_view> names;
    for (const VariantGroup& group : groups)
        if (group.name.empty() || !names.insert(group.name).second)
            return refusal("every group of meshes needs a name of its own");
    for (const VariantGroup& group : groups) {
        for (const Variant& member : group.members) {
            if (member.isGroup && !names.contains(member.name))
                return refusal(fmt::format("'{}' holds the group '{}', which does not exist", group.name, member.name));
            if (!std::isfinite(member.weight) || member.weight < 0)
                return refusal(fmt::format("the weight of '{}' must be 0 or more", member.name));
        }
    }
    return hasLoop(groups) ? refusal("a group of meshes cannot hold itself, even by way of another") : Status();
}

std::vector<VariantGroup> suggestedGroups(const Character& character)
{
    const auto& groups = character.body.variants;
    std::map<std::string, std::set<std::optional<BoneIndex>>> carriers;
    for (const Mesh& mesh : character.meshes)
        carriers[mesh.name].insert(rigidBoneOf(mesh));
    std::map<BoneIndex, std::vector<Variant>> riders;
    for (const auto& [mesh, bones] : carriers)
        if (bones.size() == 1 && *bones.begin() && !isGrouped(groups, mesh, false))
            riders[**bones.begin()].push_back({mesh});
    const auto isTaken = [&](const std::string& name) {
        return std::ranges::count(groups, name, &VariantGroup::name) > 0;
    };
    std::vector<VariantGroup> suggested;
    for (const auto& [bone, members] : riders)
        if (members.size() > 1)
            suggested.push_back({freeName(character.skeleton[bone].name, " ", isTaken), VariantMode::PickOne, members});
    return suggested;
}

void addVariantGroup(Project& project)
{
    auto& groups = project.body.variants;
    std::string name = freeName("Group", " ", [&](const std::string& each) {
        return std::ranges::count(groups, each, &VariantGroup::name) > 0;
    });
    groups.push_back({name});
}

void removeVariantGroup(Project& project, std::size_t group)
{
    auto& groups = project.body.variants;
    const std::string name = groups[group].name;
    groups.erase(groups.begin() + static_cast<std::ptrdiff_t>(group));
    for (VariantGroup& other : groups)
        std::erase_if(other.members, sameAs(name, true));
}

Status renameVariantGroup(Project& project, std::size_t group, const std::string& name)
{
    return change(project, [&](std::vector<VariantGroup>& groups) {
        const std::string old = std::exchange(groups[group].name, name);
        for (VariantGroup& other : groups)
            for (Variant& member : other.members)
                if (sameAs(old, true)(member))
                    member.name = name;
    });
}

Status setVariant(Project& project, std::size_t group, const Variant& member)
{
    return change(project, [&](std::vector<VariantGroup>& groups) {
        auto& members = groups[group].members;
        if (const auto found = std::ranges::find_if(members, sameAs(member.name, member.isGroup));
            found != members.end())
            *found = member;
        else
            members.push_back(member);
    });
}

void removeVariant(Project& project, std::size_t group, const Variant& member)
{
    std::erase_if(project.body.variants[group].members, sameAs(member.name, member.isGroup));
}

std::set<std::string> wornMeshes(const Character& character, std::uint32_t seed)
{
    const auto& groups = character.body.variants;
    std::set<std::string> worn;
    for (const Mesh& mesh : character.meshes)
        if (!isGrouped(groups, mesh.name, false))
            worn.insert(mesh.name);
    std::vector<const VariantGroup*> reached;
    for (const VariantGroup& group : groups)
        if (!isGrouped(groups, group.name, true))
            reached.push_back(&group);

    std::mt19937 random(seed);
    for (std::size_t i = 0; i < reached.size(); ++i) {
        std::span<const Variant> members = reached[i]->members;
        if (reached[i]->mode == VariantMode::PickOne)
            members = pickOne(members, std::ldexp(static_cast<double>(random()), -32));
        for (const Variant& member : members) {
            if (!member.isGroup)
                worn.insert(member.name);
            else if (const auto* inner = &*std::ranges::find(groups, member.name, &VariantGroup::name);
                     std::ranges::count(reached, inner) == 0)
                reached.push_back(inner);
        }
    }
    return worn;
}

} // namespace rigwright
