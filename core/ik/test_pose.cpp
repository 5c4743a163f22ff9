#include "core/ik/test_pose.hpp"

#include "core/ik/body_solver.hpp"
#include "core/mapping/ik_plane.hpp"

namespace rigwright {
namespace {

/// Each is about the bone's own axes, so their order does not matter.
void applyBoneTurns(const PoseRig& rig, const std::function<bool(BoneIndex)>& wanted, ModelPose& pose)
{
    const Character& character = rig.character();
    for (const BoneIndex bone : pose.indices())
        if (const auto& turn = character.boneSettings[bone].posing.turn; turn && wanted(bone))
            rig.turn(pose, bone,
                     outOfAxes(turn->rotation.normalized(), turningAxes(character.skeleton[bone], pose[bone])));
}

Affine bodyMotion(const PoseRig& rig, const IkChain& chain, const ModelPose& pose)
{
    // The pelvis rides on where the clip puts it.
    const auto bone = rig.nodeOf(chain).type == NodeType::Pelvis ? chain.top : rig.carrierOf(chain.top);
    if (!bone)
        return Affine::Identity();
    return rigidMotion(rig.rest()[*bone].translation(), rig.turnOf(pose, bone), pose[*bone].translation());
}

IkTarget targetOf(const IkGoal& goal, const SourceSpace& space, const Affine& motion)
{
    const Quat turn = characterTurnOf(space);
    return {motion * (characterFromSource(space) * goal.positionInSource),
            Quat(Mat3(motion.linear())) * turn * goal.turnInSource.normalized() * turn.conjugate(), goal.controls};
}

bool isPinned(const MappingNode& node)
{
    return node.posing.pinned.value_or(node.type == NodeType::Limb && node.kind == LimbKind::Leg);
}

/// For each chain that has a goal, with the body as it is in this pose.
std::vector<std::optional<IkTarget>> targetsOf(const PoseRig& rig, const ModelPose& pose)
{
    std::vector<std::optional<IkTarget>> targets(rig.chains().size());
    for (std::size_t i = 0; i < targets.size(); ++i)
        if (const MappingNode& node = rig.nodeOf(rig.chains()[i]); node.posing.goal)
            targets[i] = targetOf(*node.posing.goal, rig.character().space,
                                  isPinned(node) ? Affine::Identity() : bodyMotion(rig, rig.chains()[i], pose));
    return targets;
}

/// A target that holds the end where it was, if the body has since carried it off.
std::optional<IkTarget> pinFor(const PoseRig& rig, const IkChain& chain, const ModelPose& before, const ModelPose& now)
{
    const BoneIndex end = chain.joints.back();
    if (now[end].isApprox(before[end]))
        return std::nullopt;
    return IkTarget{chain.endIn(before), rig.turnOf(before, end)};
}

/// A head pulls the spine along, unless the spine has a goal of its own.
bool pullsSpine(const PoseRig& rig, const MappingNode& node)
{
    return node.type == NodeType::Limb && node.kind == LimbKind::Head && node.parent &&
           !findNode(rig.character().mapping, *node.parent)->posing.goal;
}

/// Draws the whole body after the goals that pull it and that their limbs cannot reach, while pinned ends stay put.
void pullBody(const PoseRig& rig, std::span<const std::optional<IkTarget>> targets, const ModelPose& before,
              ModelPose& pose)
{
    const auto shortfall = [&](const IkChain& chain, const Vec3& goal, const ModelPose& posed) {
        const std::vector<Vec3> points = chain.pointsIn(posed);
        return (goal - points.front()).norm() - 0.995 * lengthOf(points);
    };
    const auto pulls = [&](std::size_t i) {
        return targets[i] && rig.nodeOf(rig.chains()[i]).posing.pullsBody && isJointedLimb(rig.nodeOf(rig.chains()[i]));
    };
    const auto all = std::views::iota(std::size_t{0}, targets.size());
    const MappingNode* pelvis = findPelvis(rig.character().mapping);
    if (pelvis == nullptr || !pelvis->extension || std::ranges::none_of(all, [&](std::size_t i) {
            return pulls(i) && shortfall(rig.chains()[i], targets[i]->position, pose) > 0;
        }))
        return;

    PerBone<std::optional<BoneIndex>> carriers;
    for (const BoneIndex bone : pose.indices())
        carriers.add(rig.carrierOf(bone));
    BodySolver solver(rig, carriers, std::max(0.75 * sizeOf(rig.rest()), 1e-6));
    solver.start(pose);
    BodyChange change = solver.noChange();
    for (int step = 0; step < 40; ++step) {
        const ModelPose& posed = solver.pose(change);
        for (const std::size_t i : all) {
            // Only the root of each limb is placed here. Its own IK then does the rest.
            const IkChain& chain = rig.chains()[i];
            const bool holds = isPinned(rig.nodeOf(chain)) && isJointedLimb(rig.nodeOf(chain));
            if (!pulls(i) && !holds)
                continue;
            const Vec3 goal = targets[i] ? targets[i]->position : chain.endIn(before);
            const Vec3 root = posed[chain.joints.front()].translation();
            const double allowed = pulls(i) ? 0 : std::max(shortfall(chain, goal, pose), 0.0);
            solver.push({chain.joints.front(), root, directionOr(goal - root, Vec3::Zero()),
                         shortfall(chain, goal, posed) - allowed, pulls(i) ? Firmness{2e-4, 25} : Firmness{1e-5}});
        }
        change = solver.improve(solver.noChange());
    }
    pose = solver.pose(change);
}

void finishHandle(const PoseRig& rig, const IkChain& chain, const ModelPose& pose, IkHandle& handle)
{
    const ChainShape shape(chain.pointsIn(pose));
    handle.root = shape.points.front();
    handle.end = shape.points.back();
    if (shape.points.size() > 1)
        handle.arriving = directionOr(handle.end - shape.points.end()[-2], Vec3::Zero());
    if (!handle.hasGoal || handle.controls.positionReach == 0)
        handle.position = handle.end;
    if (!handle.hasGoal || handle.controls.rotationReach == 0)
        handle.turn = rig.turnOf(pose, handle.bone);
    if (shape.turns.size() >= 2) {
        const Vec3 bulge = shape.chord().normalized().cross(normalInModel(chain.mapped, pose));
        handle.swivelPoint = shape.points[shape.turns.size() / 2] + bulge.normalized() * 0.35 * shape.length();
    }
}

} // namespace

Quat characterTurnOf(const SourceSpace& space)
{
    return decompose(characterFromSource(space)).rotation;
}

std::vector<IkHandle> applyTestPose(const PoseRig& rig, WorkingPose& pose)
{
    const auto inTrunk = [&](BoneIndex bone) {
        return rig.useOf(bone).state == BoneState::Pelvis || rig.useOf(bone).state == BoneState::Spine;
    };
    applyBoneTurns(rig, std::not_fn(inTrunk), pose.bones);
    const ModelPose before = pose.bones;
    applyBoneTurns(rig, inTrunk, pose.bones);

    std::vector<IkHandle> handles;
    std::optional<ModelPose> unpulled;
    for (const IkChain& chain : rig.chains()) {
        const MappingNode& node = rig.nodeOf(chain);
        // Once the trunk is posed. A goal that pulls does not move with the body that it pulls.
        if (!unpulled && isJointedLimb(node)) {
            unpulled = pose.bones;
            pullBody(rig, targetsOf(rig, pose.bones), before, pose.bones);
        }
        IkHandle handle{.node = chain.node,
                        .bone = chain.joints.back(),
                        .hasGoal = node.posing.goal.has_value(),
                        .pinned = isPinned(node),
                        .bodyFromRest =
                            bodyMotion(rig, chain, node.posing.pullsBody && unpulled ? *unpulled : pose.bones)};
        std::optional<IkTarget> target;
        if (node.posing.goal)
            target = targetOf(*node.posing.goal, rig.character().space,
                              handle.pinned ? Affine::Identity() : handle.bodyFromRest);
        else if (handle.pinned)
            target = pinFor(rig, chain, before, pose.bones);
        if (target) {
            handle.distanceLeft = solveIk(rig, pullsSpine(rig, node) ? withSpine(rig, chain) : chain, *target, pose);
            handle.position = target->position;
            handle.turn = target->turn;
            handle.controls = target->controls;
        }
        handles.push_back(handle);
    }
    return handles;
}

void finishHandles(const PoseRig& rig, const ModelPose& pose, std::span<IkHandle> handles)
{
    for (std::size_t i = 0; i < handles.size(); ++i)
        finishHandle(rig, rig.chains()[i], pose, handles[i]);
}

} // namespace rigwright
