#include "core/ik/goal_edits.hpp"

#include "core/ik/posing_rules.hpp"
#include "core/ik/test_pose.hpp"
#include "core/math/swing_twist.hpp"

#include <algorithm>

namespace rigwright {
namespace {

Status storeGoal(Project& project, const IkHandle& handle)
{
    const Affine restFromBody = handle.pinned ? Affine::Identity() : handle.bodyFromRest.inverse();
    const Quat axes = characterTurnOf(project.space);
    const IkGoal goal{characterFromSource(project.space).inverse() * (restFromBody * handle.position),
                      (axes.conjugate() * Quat(Mat3(restFromBody.linear())) * handle.turn * axes).normalized(),
                      handle.controls};
    return editPosing(project, handle.node, Mirroring::ThisSide, [&](NodePosing& posing) { posing.goal = goal; });
}

/// The handle with the controls that a new goal starts with.
IkHandle grasped(const Project& project, IkHandle handle)
{
    const MappingNode* node = findNode(project.mapping, handle.node);
    if (node && !handle.hasGoal && !handle.pinned && node->type != NodeType::Pelvis)
        handle.controls.rotationReach = 0;
    return handle;
}

} // namespace

Status editPosing(Project& project, NodeId node, Mirroring mirroring, const std::function<void(NodePosing&)>& change)
{
    MappingNode* found = findNode(project.mapping, node);
    if (!found)
        return refusal("the node is not in the mapping");
    NodePosing posing = found->posing;
    change(posing);
    if (Status sound = checkPosing(posing); !sound)
        return sound;
    found->posing = posing;
    if (mirroring == Mirroring::BothSides && found->twin)
        change(findNode(project.mapping, *found->twin)->posing);
    return {};
}

Status moveGoal(Project& project, const IkHandle& handle, const Vec3& positionInCharacter)
{
    IkHandle moved = grasped(project, handle);
    moved.position = positionInCharacter;
    if (moved.controls.positionReach == 0)
        moved.controls.positionReach = 1;
    return storeGoal(project, moved);
}

Status turnGoal(Project& project, const IkHandle& handle, const Eigen::AngleAxisd& turnInCharacter)
{
    IkHandle turned = handle;
    turned.turn = Quat(turnInCharacter) * handle.turn;
    turned.controls.rollDegrees += toDegrees(turnInCharacter.angle()) * turnInCharacter.axis().dot(handle.arriving);
    if (turned.controls.rotationReach == 0)
        turned.controls.rotationReach = 1;
    return storeGoal(project, turned);
}

Status swivelGoal(Project& project, const IkHandle& handle, const Vec3& pointInCharacter)
{
    if (!handle.swivelPoint)
        return refusal("this chain has no elbow or knee to swivel");
    const Vec3 axis = (handle.end - handle.root).normalized();
    const Vec3 from = rejectFrom(*handle.swivelPoint - handle.root, axis);
    const Vec3 to = rejectFrom(pointInCharacter - handle.root, axis);
    const double more = std::copysign(angleBetween(from, to), from.cross(to).dot(axis));
    IkHandle swivelled = grasped(project, handle);
    swivelled.controls.swivelDegrees = toDegrees(unwind(toRadians(handle.controls.swivelDegrees) + more, 0));
    return storeGoal(project, swivelled);
}

Status setGoalControls(Project& project, const IkHandle& handle, const GoalControls& controls)
{
    if (handle.hasGoal)
        return editPosing(project, handle.node, Mirroring::ThisSide, [&](NodePosing& posing) {
            if (posing.goal)
                posing.goal->controls = controls;
        });
    IkHandle changed = handle;
    changed.controls = controls;
    return storeGoal(project, changed);
}

Status setPinned(Project& project, const IkHandle& handle, bool pinned)
{
    IkHandle changed = handle;
    changed.pinned = pinned;
    // An end that the body has already carried off is pinned where it is now.
    const bool needsGoal = handle.hasGoal || (pinned && !handle.pinned && hasTestPose(project));
    return (needsGoal ? storeGoal(project, changed) : Status()).and_then([&] {
        return editPosing(project, handle.node, Mirroring::ThisSide,
                          [&](NodePosing& posing) { posing.pinned = pinned; });
    });
}

Status clearGoal(Project& project, NodeId node)
{
    return editPosing(project, node, Mirroring::ThisSide, [](NodePosing& posing) { posing.goal.reset(); });
}

Status setSoftness(Project& project, NodeId node, double softness, Mirroring mirroring)
{
    return editPosing(project, node, mirroring, [&](NodePosing& posing) { posing.softness = softness; });
}

Status setMaxStretch(Project& project, NodeId node, double ratio, Mirroring mirroring)
{
    return editPosing(project, node, mirroring, [&](NodePosing& posing) { posing.maxStretch = ratio; });
}

bool hasTestPose(const Project& project)
{
    return std::ranges::any_of(project.mapping.nodes,
                               [](const MappingNode& node) { return node.posing.goal.has_value(); }) ||
           std::ranges::any_of(project.boneSettings,
                               [](const BoneSettings& bone) { return bone.posing.turn.has_value(); });
}

void clearTestPose(Project& project)
{
    for (MappingNode& node : project.mapping.nodes)
        node.posing.goal.reset();
    for (BoneSettings& bone : project.boneSettings)
        bone.posing.turn.reset();
}

} // namespace rigwright
