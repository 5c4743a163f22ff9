#pragma once

#include "core/base/diagnostic.hpp"
#include "core/constraints/keys.hpp"

#include <functional>

/// The user's edits of constraints. A refused edit changes nothing, and one that would make a cycle is refused with
/// the bones named. `moment` is the one on show, with the test pose; unset, that is the rest pose.
namespace rigwright {

/// Those on one bone or null, in the order in which they run.
[[nodiscard]] std::vector<ConstraintIndex> constraintsOn(const Project& project, const BoneOrNull& subject);

/// One with no targets, and with settings that suit the subject's size and place. The subject must exist.
[[nodiscard]] Constraint makeConstraint(const Character& character, ConstraintType type, const BoneOrNull& subject);

/// It goes last on its subject.
[[nodiscard]] Result<ConstraintIndex> addConstraint(Character& character, const Constraint& constraint);
[[nodiscard]] Status removeConstraint(Project& project, ConstraintIndex index);
[[nodiscard]] Status changeConstraint(Character& character, ConstraintIndex index,
                                      const std::function<void(Constraint&)>& change);

enum class Reorder { Earlier, Later };
/// Swaps it with its neighbour on the same subject. Returns where it now is.
[[nodiscard]] Result<ConstraintIndex> reorderConstraint(Character& character, ConstraintIndex index, Reorder way);

/// Sets the offset with which the constraint leaves its subject as it would be without it. Limits are centred there.
[[nodiscard]] Status takeOffset(Character& character, ConstraintIndex index, const std::optional<ClipTime>& moment);

[[nodiscard]] Status togglePathKey(Character& character, ConstraintIndex index, const KeyTime& time);
/// Moves a path's point by this much in character space.
[[nodiscard]] Status nudgePathPoint(Character& character, ConstraintIndex index, std::size_t point, const Vec3& move,
                                    const std::optional<ClipTime>& moment);
/// On the curve halfway to the next point, or past the end of an open path.
[[nodiscard]] Status addPathPoint(Character& character, ConstraintIndex index, std::size_t after);
[[nodiscard]] Status removePathPoint(Character& character, ConstraintIndex index, std::size_t point);

/// Gives each arm and leg a null at its hand or foot, which it reaches and is oriented like, and attaches the limb's
/// bones. The pose stays as it is. A limb that has a Kinematic already is left alone. Returns the new nulls.
[[nodiscard]] Result<std::vector<NullId>> addHandAndFootNulls(Character& character,
                                                              const std::optional<ClipTime>& moment);

/// The direction along the subject's own axes that points this way while it rests.
[[nodiscard]] Vec3 restingAxis(const Project& project, const BoneOrNull& subject, const Vec3& directionInCharacter);

/// Sets `Constraint::clips` for every constraint whose first target is the null.
void setClipsOfFollowers(Project& project, NullId null, const std::optional<std::vector<std::string>>& clips);

} // namespace rigwright
