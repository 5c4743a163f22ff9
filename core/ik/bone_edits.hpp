#pragma once

#include "core/base/diagnostic.hpp"
#include "core/character/character.hpp"
#include "core/character/posed.hpp"

/// The user's edits of one bone's posing. A refused edit changes nothing. `posed` comes from posing the character that
/// is being edited; during a drag, both are as they were at its start, except for aiming by roll history.
namespace rigwright {

/// The unit direction to its end, along its own axes.
[[nodiscard]] Vec3 directionInBone(const Character& character, BoneIndex bone);
/// 0, 1 or 2: the axis nearest that direction.
[[nodiscard]] int lengthAxisOf(const Character& character, BoneIndex bone);

/// Unset takes the limits away.
[[nodiscard]] Status setIkLimits(Project& project, BoneIndex bone, const std::optional<IkLimits>& limits);

/// The bones whose squash and stretch the user has listed.
[[nodiscard]] std::vector<BoneIndex> stretchBones(const Project& project);
/// Lists the bone, with its three axes uniform as they were.
[[nodiscard]] Status addStretchBone(Project& project, BoneIndex bone);
[[nodiscard]] Status removeStretchBone(Project& project, BoneIndex bone);
/// From uniform to inverse to no scale, and round again.
[[nodiscard]] Status cycleAxisScaling(Project& project, BoneIndex bone, int axis);

/// Unless the user has chosen: Z-Singularity for a joint, and Y-Poles for a null.
[[nodiscard]] RollMethod rollMethodOf(const Project& project, BoneIndex bone);
[[nodiscard]] Status setRollMethod(Project& project, BoneIndex bone, std::optional<RollMethod> method);
/// The bone stays as it is turned, so typed angles give way if the new order reads them differently.
[[nodiscard]] Status setEulerOrder(Project& project, BoneIndex bone, EulerOrder order);

/// The turn that the user has given the bone: as it was typed, or else in its Euler order.
[[nodiscard]] Vec3 turnDegreesOf(const Project& project, BoneIndex bone);
/// The bone's whole rotation from rest. Typed angles stand until a clip or IK changes that rotation.
[[nodiscard]] Vec3 posedDegreesOf(const Project& project, const Posed& posed, BoneIndex bone);

[[nodiscard]] Status setTurnDegrees(Project& project, BoneIndex bone, const Vec3& degrees);
/// Adds a turn about the character's axes.
[[nodiscard]] Status turnBone(Project& project, const Posed& posed, BoneIndex bone, const Quat& turnInCharacter);
[[nodiscard]] Status clearTurn(Project& project, BoneIndex bone);
/// If a goal holds the bone's limb, so that a turn would not show, gives the limb's bones the turns that IK gave them,
/// and removes the goal. `moment` is that of `posed`.
void releaseGoalOver(Character& character, const Posed& posed, const std::optional<ClipTime>& moment, BoneIndex bone);
/// Gives it the turn with which `posedDegreesOf` comes to these, whatever the clip and a goal were doing to it.
[[nodiscard]] Status setPosedDegrees(Character& character, const Posed& posed, const std::optional<ClipTime>& moment,
                                     BoneIndex bone, const Vec3& degrees);

[[nodiscard]] Status setHandles(Project& project, BoneIndex bone, const Handles& handles);

enum class AimRoll {
    ByMethod,
    Least, ///< The least roll from how the bone is now, whatever its method. The editor's Ctrl.
};
[[nodiscard]] Status aimBone(Character& character, const Posed& posed, BoneIndex bone, const Vec3& pointInCharacter,
                             AimRoll roll = AimRoll::ByMethod);

} // namespace rigwright
