#include "core/constraints/constraint_rules.hpp"

#include "core/constraints/constraint_types.hpp"
#include "core/constraints/nulls.hpp"
#include "core/constraints/order.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace rigwright {
namespace {

/// Large enough for any unit, and small enough that products stay finite.
constexpr double largest = 1e9;

bool isWithin(double value, double least, double most)
{
    return value >= least && value <= most;
}

bool isSound(double value)
{
    return isWithin(value, -largest, largest);
}

bool isSound(const Vec3& vector)
{
    return isSound(vector.x()) && isSound(vector.y()) && isSound(vector.z());
}

bool isSound(const Transform& transform)
{
    return isSound(transform.translation) && isWithin(transform.rotation.norm(), 0.999, 1.001) &&
           isSound(transform.scale) && transform.scale.minCoeff() > 0;
}

bool isSound(const NullPlace& place)
{
    return isSound(place.parentFromNull) && isSound(place.turns);
}

template <class Value>
Status checkKeyable(const Keyable<Value>& keyable)
{
    if (!keysAreOrdered(keyable))
        return refusal("its keys must be in order of clip and time, one to a moment");
    const auto sound = [](const ClipKey<Value>& key) { return isSound(key.value); };
    if (!isSound(keyable.unkeyed) || !std::ranges::all_of(keyable.keys, sound))
        return refusal("its values must be numbers of an ordinary size, and any scale above 0");
    return {};
}

Status checkNulls(const std::vector<Null>& nulls)
{
    if (nulls.size() > mostNulls)
        return refusal(fmt::format("{} nulls are more than the limit of {}", nulls.size(), mostNulls));
    std::set<NullId> ids;
    std::set<std::string_view> names;
    for (const Null& null : nulls) {
        Status status = checkKeyable(null.place);
        if (null.parent && !ids.contains(*null.parent))
            status = refusal("its parent must be a null that comes before it");
        if (!ids.insert(null.id).second || null.name.empty() || !names.insert(null.name).second)
            status = refusal("every null needs a name and an id of its own");
        if (!status)
            return failure({.place = fmt::format("null '{}'", null.name), .cause = status.error().cause});
    }
    return {};
}

bool isUnsetOrPresent(const Project& project, const BoneOrNull& which)
{
    if (which.bone)
        return !which.null && project.skeleton.contains(*which.bone);
    return !which.null || findNull(*project.constraints, *which.null) != nullptr;
}

Status checkLimitRange(const Constraint& constraint)
{
    const LimitRange& range = constraint.limits;
    if (!isSound(range.lower) || !isSound(range.upper) || (range.upper - range.lower).minCoeff() < 0)
        return refusal("a lower limit cannot be above its upper limit");
    if (constraint.type == ConstraintType::SphericalLimits && (range.lower.x() < 0 || range.upper.x() > 180))
        return refusal("latitude runs from 0° to 180°");
    return {};
}

Status checkSettings(const Project& project, const Constraint& constraint)
{
    const ConstraintTraits& traits = traitsOf(constraint.type);
    const SpringSettings& spring = constraint.spring;
    const std::vector<Vec3>& points = constraint.path.points;
    if (!isUnsetOrPresent(project, constraint.target) || !isUnsetOrPresent(project, constraint.secondTarget))
        return refusal("a target must be one bone or null that exists");
    if ((traits.target.empty() && constraint.target.isSet()) ||
        (traits.secondTarget.empty() && constraint.secondTarget.isSet()))
        return refusal("it has more targets than it takes");
    if (traits.needsBone && !constraint.subject.bone)
        return refusal("it needs a bone, as a null has no length");
    if (!isWithin(constraint.weight, 0, 1) || !isWithin(constraint.blend, 0, 1))
        return refusal("its weight and blend must be from 0 to 100%");
    if (!isSound(constraint.offset) || !isSound(constraint.rollScale))
        return refusal("its offset and share must be numbers of an ordinary size, and any scale above 0");
    for (const std::optional<Vec3>& axis : {constraint.axis, constraint.upAxis})
        if (axis && !isWithin(axis->norm(), 1e-6, largest))
            return refusal("its aim axis and its up axis must be directions");
    if (!isWithin(spring.stiffness, 0, mostStiffness))
        return refusal(fmt::format("its stiffness must be from 0 to {}", mostStiffness));
    if (!isWithin(spring.damping, 0, largest) || !isWithin(spring.clearance, 0, largest) || !isSound(spring.gravity))
        return refusal("its gravity must be a number, and its damping and clearance 0 or more");
    if ((constraint.type == ConstraintType::Path && points.size() < 2) || points.size() > mostPathPoints ||
        !std::ranges::all_of(points, [](const Vec3& point) { return isSound(point); }))
        return refusal(fmt::format("a path needs from 2 to {} points", mostPathPoints));
    return checkLimitRange(constraint).and_then([&] { return checkKeyable(constraint.path.share); });
}

Diagnostic about(const Project& project, const Constraint& constraint, std::string cause)
{
    return {.place = fmt::format("{} on '{}'", traitsOf(constraint.type).title, nameOf(project, constraint.subject)),
            .cause = std::move(cause),
            .bone = constraint.subject.bone};
}

struct NamedCycle {
    std::vector<ConstraintIndex> constraints;
    std::string names; ///< "'A' needs 'B', which needs 'A'"
};

std::vector<NamedCycle> cyclesOf(const Character& character)
{
    if (character.constraints->list.empty())
        return {};
    const PoseRig rig(character);
    const constrain::TransformTree tree(rig);
    std::vector<NamedCycle> cycles;
    for (const constrain::Cycle& cycle : constrain::schedule(tree).cycles) {
        std::string names = fmt::format("'{}'", tree.nameOf(cycle.slots.front()));
        for (std::size_t i = 1; i <= cycle.slots.size(); ++i)
            names +=
                fmt::format("{} needs '{}'", i == 1 ? "" : ", which", tree.nameOf(cycle.slots[i % cycle.slots.size()]));
        cycles.push_back({cycle.constraints, names});
    }
    return cycles;
}

} // namespace

Status checkConstraints(const Project& project)
{
    const Constraints& constraints = *project.constraints;
    if (constraints.list.size() > mostConstraints)
        return refusal(
            fmt::format("{} constraints are more than the limit of {}", constraints.list.size(), mostConstraints));
    if (Status nulls = checkNulls(constraints.nulls); !nulls)
        return nulls;
    for (const Constraint& constraint : constraints.list) {
        if (!constraint.subject.isSet() || !isUnsetOrPresent(project, constraint.subject))
            return failure({.place = std::string(traitsOf(constraint.type).title),
                            .cause = "a constraint must be on one bone or null that exists"});
        if (const Status status = checkSettings(project, constraint); !status)
            return failure(about(project, constraint, status.error().cause));
    }
    return {};
}

Diagnostics constraintProblems(const Character& character)
{
    const std::vector<Constraint>& list = character.constraints->list;
    Diagnostics problems;
    for (const NamedCycle& cycle : cyclesOf(character))
        problems.push_back(warning(about(character, list[toSize(cycle.constraints.front())],
                                         fmt::format("it does not run, as it is in a cycle: {}", cycle.names))));
    for (const Constraint& constraint : list | std::views::filter(&Constraint::enabled)) {
        if (!hasTargets(constraint))
            problems.push_back(warning(about(character, constraint, "it does nothing until it has its targets")));
        else if (constraint.type == ConstraintType::Surface && !character.sourceMissing &&
                 std::ranges::count(character.meshes, constraint.mesh, &Mesh::name) == 0)
            problems.push_back(warning(about(character, constraint, "it does nothing until it has a mesh")));
    }
    return problems;
}

Status checkNoNewCycle(const Character& before, const Character& after)
{
    const std::vector<NamedCycle> cycles = cyclesOf(after);
    if (cycles.empty())
        return {};
    const std::vector<NamedCycle> known = cyclesOf(before);
    if (cycles.size() <= known.size())
        return {};
    const auto fresh = std::ranges::find_if(cycles, [&](const NamedCycle& cycle) {
        return std::ranges::count(known, cycle.names, &NamedCycle::names) == 0;
    });
    return refusal(fmt::format("that would make a cycle of constraints: {}",
                               (fresh == cycles.end() ? cycles.back() : *fresh).names));
}

Diagnostics renumberConstraints(Project& project, const BoneMap& counterparts)
{
    if (project.constraints->list.empty())
        return {};
    Diagnostics losses;
    std::vector<Constraint> kept;
    for (Constraint constraint : project.constraints->list) {
        const auto lose = [&](std::string cause) {
            losses.push_back(warning({.place = about(project, constraint, {}).place, .cause = std::move(cause)}));
        };
        if (constraint.subject.bone && !counterparts[*constraint.subject.bone]) {
            lose("the bone is gone, so the constraint is dropped");
            continue;
        }
        for (BoneOrNull* which : {&constraint.target, &constraint.secondTarget, &constraint.subject}) {
            if (which->bone && !counterparts[*which->bone])
                lose(fmt::format("its target '{}' is gone", nameOf(project, *which)));
            which->bone = which->bone ? counterparts[*which->bone] : std::nullopt;
        }
        kept.push_back(std::move(constraint));
    }
    project.constraints.edit().list = std::move(kept);
    return losses;
}

} // namespace rigwright
