#pragma once

#include "core/body/body_fit.hpp"
#include "core/character/character.hpp"

namespace rigwright {

/// In kilograms.
[[nodiscard]] double massOf(const Project& project, const BonePhysics& physics);
/// Of the physicalized bones.
[[nodiscard]] double totalMass(const Project& project, const PerBone<BonePhysics>& physics);
/// Sets the density that gives this mass. Refuses for a shape with no volume.
[[nodiscard]] Status setMass(const Project& project, BonePhysics& physics, double kilograms);

/// Scales every body's density alike. The default bodies keep their total when their shapes change.
[[nodiscard]] Status setTotalMass(Character& character, const BodyFit& fit, double kilograms);

/// Keeps the mass where `useMass` is set, and otherwise the density.
void reshape(BonePhysics& physics, const BoneShape& shape);

enum class LimitEnd { Lower, Upper };
/// Refuses a lower limit above the upper.
[[nodiscard]] Status setLimit(BonePhysics& physics, LimitEnd end, int axis, double degrees);

/// Takes the limits from the IK planes again, and leaves all else.
void resetJointLimits(Project& project, const BodyFit& fit);
/// Gives every bone its default physics, and forgets a typed total mass.
void resetPhysics(Project& project);

/// Which of a bone's two shapes, with all that goes with it.
enum class BodyLayer { Display, Physics };

/// Gives `twin` the mirror image of the settings that are in effect for `bone`.
void mirrorBody(Character& character, const BodyFit& fit, BodyLayer layer, BoneIndex bone, BoneIndex twin);
/// Gives the right twin of each of these bones the mirror image of the left's settings. Either twin may be named.
/// Refuses if none has a twin.
[[nodiscard]] Status mirrorLeftToRight(Character& character, const BodyFit& fit, BodyLayer layer,
                                       std::span<const BoneIndex> bones);

/// Copies the physics of `other`'s bones to those that `sources` pairs with them. Shapes keep their size in metres and
/// their place along the joint's axes, whatever the two files' units and bone axes. Refuses if no bone is paired.
[[nodiscard]] Status copyPhysics(Character& character, const Character& other, const BoneMap& sources);

/// Pairs the included bones in order, as the tables number them.
[[nodiscard]] BoneMap matchById(const Character& from, const Character& to);

} // namespace rigwright
