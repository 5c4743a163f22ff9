#include "core/constraints/edits/constraint_edits.hpp"

#include "core/constraints/checked_edit.hpp"
#include "core/constraints/constrained_pose.hpp"
#include "core/constraints/constraint_types.hpp"
#include "core/constraints/null_edits.hpp"
#include "core/constraints/nulls.hpp"
#include "core/constraints/spline.hpp"
#include "core/pose/poser.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace rigwright {
namespace {

using constrain::ConstrainedPose;
using constrain::TransformTree;
using constrain::TreeSlot;

const Constraint* constraintAt(const Project& project, ConstraintIndex index)
{
    const std::vector<Constraint>& list = project.constraints->list;
    return toSize(index) < list.size() ? &list[toSize(index)] : nullptr;
}

tl::unexpected<Diagnostic> noSuchConstraint()
{
    return refusal("the constraint no longer exists");
}

Status editPathPoint(Character& character, ConstraintIndex index, std::size_t point,
                     const std::function<void(PathSettings&)>& change)
{
    const Constraint* constraint = constraintAt(character, index);
    if (constraint == nullptr || point >= constraint->path.points.size())
        return refusal("choose a point of a path first");
    return changeConstraint(character, index, [&](Constraint& edited) { change(edited.path); });
}

/// In metres: a length to go by where a bone's own may be tiny, or a null has none.
double rigSize(const ModelPose& rest)
{
    return sizeOf(rest) > 1e-6 ? sizeOf(rest) : 1;
}

/// A gentle curve that sets out from the subject the way it points.
std::vector<Vec3> firstPath(const BoneFrame& frame, double size, const SourceSpace& space)
{
    const Affine sourceFromCharacter = characterFromSource(space).inverse();
    std::vector<Vec3> points;
    for (const Vec3& point : {Vec3(0, 0, 0), Vec3(0, 0, 0.25), Vec3(0.15, 0, 0.45)})
        points.emplace_back(sourceFromCharacter * (frame.pivot + frame.axes() * point * size));
    return points;
}

/// Stiff enough that bones of this length, held out level, sag by about 20°.
double stiffnessFor(const TransformTree& tree, TreeSlot top, const SpringSettings& spring)
{
    const auto slots = tree.carriedBy(top);
    double sum = 0;
    for (const TreeSlot slot : slots)
        sum += tree.rest(slot).frame.length();
    const double length = std::max(sum / static_cast<double>(slots.size()), 1e-6);
    return std::round(std::clamp(spring.gravity / (length * std::tan(toRadians(20))), 50.0, mostStiffness));
}

bool reachesAlready(const Project& project, const IkChain& chain)
{
    return std::ranges::any_of(project.constraints->list, [&](const Constraint& constraint) {
        return constraint.type == ConstraintType::Kinematic &&
               std::ranges::count(chain.joints, constraint.subject.bone) > 0;
    });
}

Result<NullId> addLimbNull(Character& character, const MappingNode& limb, const IkChain& chain, const ModelPose& pose)
{
    const BoneIndex last = *chain.lastSegment();
    for (const BoneIndex bone : pathBetween(character.skeleton, chain.joints.front(), last)) {
        BoneFlags& flags = character.boneSettings[bone].flags;
        flags.lockIk = bone == chain.joints.front() && (flags.attached || flags.lockIk);
        flags.attached = flags.attached || bone != chain.joints.front();
    }
    const auto null = addNull(character, fmt::format("{} Target", limb.name), chain.endIn(pose));
    if (!null)
        return null;
    const BoneOrNull target{.null = *null};
    auto added = addConstraint(character, {ConstraintType::Kinematic, {last}, target});
    if (const BoneIndex end = chain.joints.back(); added && end != last)
        added = addConstraint(character, {.type = ConstraintType::OrientLike,
                                          .subject = {end},
                                          .target = target,
                                          .offset = {.rotation = decompose(pose[end]).rotation}});
    return added.map([&](ConstraintIndex) { return *null; });
}

} // namespace

std::vector<ConstraintIndex> constraintsOn(const Project& project, const BoneOrNull& subject)
{
    const std::vector<Constraint>& list = project.constraints->list;
    std::vector<ConstraintIndex> found;
    for (std::size_t i = 0; i < list.size(); ++i)
        if (list[i].subject == subject)
            found.push_back(static_cast<ConstraintIndex>(i));
    return found;
}

Vec3 restingAxis(const Project& project, const BoneOrNull& subject, const Vec3& directionInCharacter)
{
    return subject.bone ? decompose(restInCharacter(project)[*subject.bone]).rotation.conjugate() * directionInCharacter
                        : directionInCharacter;
}

void setClipsOfFollowers(Project& project, NullId null, const std::optional<std::vector<std::string>>& clips)
{
    for (Constraint& constraint : project.constraints.edit().list)
        if (constraint.target.null == null)
            constraint.clips = clips;
}

Constraint makeConstraint(const Character& character, ConstraintType type, const BoneOrNull& subject)
{
    const PoseRig rig(character);
    const TransformTree tree(rig);
    const TreeSlot slot = *tree.slotOf(subject);
    const double size = rigSize(rig.rest());
    Constraint constraint{type, subject};
    const auto endsInIt = [&](const MappingNode& node) {
        return node.type == NodeType::Limb && node.kind == LimbKind::Head && node.extension &&
               node.extension->last == subject.bone;
    };
    if (type == ConstraintType::AimAt && std::ranges::any_of(character.mapping.nodes, endsInIt)) {
        constraint.axis = restingAxis(character, subject, Vec3::UnitZ());
        constraint.upAxis = restingAxis(character, subject, Vec3::UnitY());
    } else if (type == ConstraintType::SphericalLimits) {
        constraint.limits = {{0, -180, -180}, {45, 180, 180}};
    } else if (type == ConstraintType::EulerLimits) {
        constraint.limits = {Vec3::Constant(-45), Vec3::Constant(45)};
    } else if (type == ConstraintType::TranslateLimits) {
        const Vec3 reach = Vec3::Constant(0.05 * size / character.space.metresPerUnit);
        constraint.limits = {-reach, reach};
    } else if (type == ConstraintType::Path) {
        const ConstrainedPose atRest(tree, WorkingPose(rig.rest()), {}, false);
        constraint.path.points = firstPath(atRest.frame(slot), size, character.space);
    } else if (type == ConstraintType::Surface && !character.meshes.empty()) {
        constraint.mesh = character.meshes.front().name;
    } else if (type == ConstraintType::Dynamic) {
        constraint.spring.stiffness = stiffnessFor(tree, slot, constraint.spring);
        constraint.spring.damping = std::round(0.8 * std::sqrt(constraint.spring.stiffness));
    } else if (type == ConstraintType::BoneToSpring) {
        constraint.spring.gravity = 0; // Flesh is modelled as it hangs.
    }
    return constraint;
}

Result<ConstraintIndex> addConstraint(Character& character, const Constraint& constraint)
{
    const auto index = static_cast<ConstraintIndex>(character.constraints->list.size());
    const auto add = [&](Constraints& constraints) {
        constraints.list.push_back(constraint);
        return Status();
    };
    return editConstraints(character, add).map([&] { return index; });
}

Status removeConstraint(Project& project, ConstraintIndex index)
{
    if (constraintAt(project, index) == nullptr)
        return noSuchConstraint();
    std::vector<Constraint>& list = project.constraints.edit().list;
    list.erase(list.begin() + static_cast<std::ptrdiff_t>(index));
    return {};
}

Status changeConstraint(Character& character, ConstraintIndex index, const std::function<void(Constraint&)>& change)
{
    if (constraintAt(character, index) == nullptr)
        return noSuchConstraint();
    return editConstraints(character, [&](Constraints& constraints) {
        change(constraints.list[toSize(index)]);
        return Status();
    });
}

Result<ConstraintIndex> reorderConstraint(Character& character, ConstraintIndex index, Reorder way)
{
    const Constraint* constraint = constraintAt(character, index);
    if (constraint == nullptr)
        return noSuchConstraint();
    std::vector<ConstraintIndex> siblings = constraintsOn(character, constraint->subject);
    if (way == Reorder::Earlier)
        std::ranges::reverse(siblings);
    if (siblings.back() == index)
        return index;
    const ConstraintIndex other = *std::next(std::ranges::find(siblings, index));
    const auto swap = [&](Constraints& constraints) {
        std::swap(constraints.list[toSize(index)], constraints.list[toSize(other)]);
        return Status();
    };
    return editConstraints(character, swap).map([&] { return other; });
}

Status takeOffset(Character& character, ConstraintIndex index, const std::optional<ClipTime>& moment)
{
    Character trial = character;
    const Status switchedOn = changeConstraint(trial, index, [](Constraint& constraint) {
        constraint.enabled = true;
        constraint.weight = 1;
    });
    if (!switchedOn)
        return switchedOn;
    // Lifting a Dynamic by its sag changes the sag, so it closes in.
    const int passes = constraintAt(trial, index)->type == ConstraintType::Dynamic ? 60 : 1;
    Poser poser(trial);
    for (int pass = 0; pass < passes; ++pass) {
        poser.setCharacter(trial);
        const ConstraintTrace trace = poser.pose({.clip = moment}).constraints[toSize(index)];
        if (!trace.ran)
            return refusal("the constraint needs its targets before it can take an offset");
        const Transform before = std::exchange(trial.constraints.edit().list[toSize(index)].offset, trace.offsetToStay);
        if (before.rotation.angularDistance(trace.offsetToStay.rotation) < 1e-5)
            break;
    }
    return changeConstraint(character, index,
                            [&](Constraint& constraint) { constraint.offset = constraintAt(trial, index)->offset; });
}

Status togglePathKey(Character& character, ConstraintIndex index, const KeyTime& time)
{
    if (!time.clip)
        return refusal("a key needs a clip: choose one, or add an empty one");
    return changeConstraint(character, index, [&](Constraint& constraint) { toggleKey(constraint.path.share, time); });
}

Status nudgePathPoint(Character& character, ConstraintIndex index, std::size_t point, const Vec3& move,
                      const std::optional<ClipTime>& moment)
{
    const Constraint* constraint = constraintAt(character, index);
    if (constraint == nullptr)
        return noSuchConstraint();
    Affine shownFromSource = characterFromSource(character.space);
    if (const BoneOrNull& ridden = constraint->target; ridden.isSet()) {
        Poser poser(character);
        const auto matrixIn = [&](const Posed& posed) {
            return ridden.bone ? posed.solved[*ridden.bone]
                               : posed.nulls[*indexOfNull(*character.constraints, *ridden.null)];
        };
        shownFromSource = matrixIn(poser.pose({.clip = moment})) *
                          safeInverse(matrixIn(poser.pose({.testPose = false}))) * shownFromSource;
    }
    return editPathPoint(character, index, point, [&](PathSettings& path) {
        path.points[point] += safeInverse(shownFromSource).linear() * move;
    });
}

Status addPathPoint(Character& character, ConstraintIndex index, std::size_t after)
{
    return editPathPoint(character, index, after, [&](PathSettings& path) {
        std::vector<Vec3>& points = path.points;
        const bool extends = !path.closed && after > 0 && after + 1 == points.size();
        const Vec3 point =
            extends ? Vec3(2 * points[after] - points[after - 1]) : PathSpline(points, path.closed).midwayAfter(after);
        points.insert(points.begin() + static_cast<std::ptrdiff_t>(after) + 1, point);
    });
}

Status removePathPoint(Character& character, ConstraintIndex index, std::size_t point)
{
    return editPathPoint(character, index, point, [&](PathSettings& path) {
        path.points.erase(path.points.begin() + static_cast<std::ptrdiff_t>(point));
    });
}

Result<std::vector<NullId>> addHandAndFootNulls(Character& character, const std::optional<ClipTime>& moment)
{
    const PoseRig rig(character);
    const ModelPose pose = Poser(character).pose({.clip = moment}).solved;
    Character edited = character;
    std::vector<NullId> nulls;
    bool hasLimbs = false;
    for (const IkChain& chain : rig.chains()) {
        const MappingNode& limb = rig.nodeOf(chain);
        if (!isJointedLimb(limb) || limb.kind == LimbKind::Wing || !chain.lastSegment())
            continue;
        hasLimbs = true;
        if (reachesAlready(character, chain))
            continue;
        const auto null = addLimbNull(edited, limb, chain, pose);
        if (!null)
            return failure(null.error());
        if (moment)
            setClipsOfFollowers(edited, *null, std::vector{character.clips[moment->clip].name});
        nulls.push_back(*null);
    }
    if (nulls.empty())
        return refusal(hasLimbs ? "every arm and leg has a Kinematic constraint already"
                                : "the mapping has no arm or leg");
    character = std::move(edited);
    return nulls;
}

} // namespace rigwright
