#include "core/ik/bone_edits.hpp"

#include "core/character/bone_frame.hpp"
#include "core/ik/posing_rules.hpp"
#include "core/ik/stretch.hpp"
#include "core/math/aim.hpp"
#include "core/math/euler.hpp"

namespace rigwright {
namespace {

constexpr double sameRotation = 1e-6;

Status editBone(Project& project, BoneIndex bone, const std::function<void(BonePosing&)>& change)
{
    if (!project.skeleton.contains(bone))
        return refusal("the bone is not in the skeleton");
    BonePosing posing = project.boneSettings[bone].posing;
    change(posing);
    return checkPosing(posing).map([&] { project.boneSettings[bone].posing = posing; });
}

Quat turnIn(const BonePosing& posing)
{
    return posing.turn ? posing.turn->rotation : Quat::Identity();
}

Vec3 degreesOf(const BonePosing& posing, const Quat& rotation)
{
    if (posing.turn && posing.turn->typedDegrees && posing.turn->rotation.angularDistance(rotation) < sameRotation)
        return *posing.turn->typedDegrees;
    return toEulerDegrees(rotation, posing.eulerOrder);
}

Pose poseUnderTurns(const Character& character, const std::optional<ClipTime>& moment)
{
    return moment ? sampleClip(character.skeleton, character.clips[moment->clip], moment->seconds)
                  : restPose(character.skeleton);
}

} // namespace

Vec3 directionInBone(const Character& character, BoneIndex bone)
{
    return boneExtents(character)[bone].end.normalized();
}

int lengthAxisOf(const Character& character, BoneIndex bone)
{
    int axis = 0;
    directionInBone(character, bone).cwiseAbs().maxCoeff(&axis);
    return axis;
}

Status setIkLimits(Project& project, BoneIndex bone, const std::optional<IkLimits>& limits)
{
    return editBone(project, bone, [&](BonePosing& posing) { posing.ikLimits = limits; });
}

std::vector<BoneIndex> stretchBones(const Project& project)
{
    std::vector<BoneIndex> bones = includedBones(project);
    std::erase_if(bones, [&](BoneIndex bone) { return !project.boneSettings[bone].posing.stretchAxes; });
    return bones;
}

Status addStretchBone(Project& project, BoneIndex bone)
{
    return editBone(project, bone,
                    [](BonePosing& posing) { posing.stretchAxes = posing.stretchAxes.value_or(uniformStretch); });
}

Status removeStretchBone(Project& project, BoneIndex bone)
{
    return editBone(project, bone, [](BonePosing& posing) { posing.stretchAxes.reset(); });
}

Status cycleAxisScaling(Project& project, BoneIndex bone, int axis)
{
    if (axis < 0 || axis > 2)
        return refusal("a bone has three axes");
    return editBone(project, bone, [&](BonePosing& posing) {
        StretchAxes axes = posing.stretchAxes.value_or(uniformStretch);
        axes.at(axis) = static_cast<AxisScaling>((toSize(axes.at(axis)) + 1) % enumNames<AxisScaling>.size());
        posing.stretchAxes = axes;
    });
}

RollMethod rollMethodOf(const Project& project, BoneIndex bone)
{
    const bool isNull = project.skeleton[bone].type == BoneType::Group;
    return project.boneSettings[bone].posing.rollMethod.value_or(isNull ? RollMethod::YPoles
                                                                        : RollMethod::ZSingularity);
}

Status setRollMethod(Project& project, BoneIndex bone, std::optional<RollMethod> method)
{
    return editBone(project, bone, [&](BonePosing& posing) { posing.rollMethod = method; });
}

Status setEulerOrder(Project& project, BoneIndex bone, EulerOrder order)
{
    return editBone(project, bone, [&](BonePosing& posing) {
        posing.eulerOrder = order;
        auto& turn = posing.turn;
        if (turn && turn->typedDegrees &&
            fromEulerDegrees(*turn->typedDegrees, order).angularDistance(turn->rotation) > sameRotation)
            turn->typedDegrees.reset();
    });
}

Vec3 turnDegreesOf(const Project& project, BoneIndex bone)
{
    const BonePosing& posing = project.boneSettings[bone].posing;
    return degreesOf(posing, turnIn(posing));
}

Vec3 posedDegreesOf(const Project& project, const Posed& posed, BoneIndex bone)
{
    const Quat local = toLocal(project.skeleton, posed.solved, characterFromSource(project.space))[bone].rotation;
    return degreesOf(project.boneSettings[bone].posing,
                     project.skeleton[bone].parentFromBone.rotation.conjugate() * local);
}

Status setTurnDegrees(Project& project, BoneIndex bone, const Vec3& degrees)
{
    return editBone(project, bone, [&](BonePosing& posing) {
        posing.turn = {fromEulerDegrees(degrees, posing.eulerOrder), degrees};
    });
}

Status turnBone(Project& project, const Posed& posed, BoneIndex bone, const Quat& turnInCharacter)
{
    return editBone(project, bone, [&](BonePosing& posing) {
        const Quat more = intoAxes(turnInCharacter, turningAxes(project.skeleton[bone], posed.solved[bone]));
        posing.turn = BoneTurn{(turnIn(posing) * more).normalized()};
    });
}

Status clearTurn(Project& project, BoneIndex bone)
{
    return editBone(project, bone, [](BonePosing& posing) { posing.turn.reset(); });
}

void releaseGoalOver(Character& character, const Posed& posed, const std::optional<ClipTime>& moment, BoneIndex bone)
{
    const Skeleton& skeleton = character.skeleton;
    const PerBone<BoneUse> uses = boneUses(skeleton, character.mapping);
    MappingNode* node = uses[bone].node ? findNode(character.mapping, *uses[bone].node) : nullptr;
    if (node == nullptr || !node->posing.goal || node->type == NodeType::Pelvis)
        return;
    node->posing.goal.reset();
    const Pose under = poseUnderTurns(character, moment);
    const Pose solved = toLocal(skeleton, posed.solved, characterFromSource(character.space));
    for (const BoneIndex each : skeleton.indices())
        if (uses[each].node == node->id)
            character.boneSettings[each].posing.turn =
                BoneTurn{(under[each].rotation.conjugate() * solved[each].rotation).normalized()};
}

Status setPosedDegrees(Character& character, const Posed& posed, const std::optional<ClipTime>& moment, BoneIndex bone,
                       const Vec3& degrees)
{
    releaseGoalOver(character, posed, moment, bone);
    if (!moment)
        return setTurnDegrees(character, bone, degrees);
    const Quat back =
        poseUnderTurns(character, moment)[bone].rotation.conjugate() * character.skeleton[bone].parentFromBone.rotation;
    return editBone(character, bone, [&](BonePosing& posing) {
        posing.turn = BoneTurn{(back * fromEulerDegrees(degrees, posing.eulerOrder)).normalized()};
    });
}

Status setHandles(Project& project, BoneIndex bone, const Handles& handles)
{
    return editBone(project, bone, [&](BonePosing& posing) { posing.handles = handles; });
}

Status aimBone(Character& character, const Posed& posed, BoneIndex bone, const Vec3& pointInCharacter, AimRoll roll)
{
    if (!pointInCharacter.allFinite())
        return refusal("the point to aim at is not a number");
    return editBone(character, bone, [&](BonePosing& posing) {
        const Mat3 axes = turningAxes(character.skeleton[bone], posed.solved[bone]);
        const Vec3 along = axes.transpose() * (posed.solved[bone].linear() * directionInBone(character, bone));
        const Vec3 direction =
            turnIn(posing) * (axes.transpose() * (pointInCharacter - posed.solved[bone].translation()));
        const RollMethod method = roll == AimRoll::Least ? RollMethod::RollHistory : rollMethodOf(character, bone);
        posing.turn = BoneTurn{aimRotation(method, aimAxesFor(along), direction, turnIn(posing)).normalized()};
    });
}

} // namespace rigwright
