#pragma once

#include "core/base/diagnostic.hpp"
#include "core/character/posed.hpp"

#include <functional>

/// The user's edits of the test pose and of how a node is solved. A refused edit changes nothing. None locks the
/// mapping. A handle comes from posing the character that is being edited; during a drag, both are as they were at its
/// start.
namespace rigwright {

struct Project;

/// A new goal for a hand, head or finger leaves its rotation free. One for a foot or the pelvis keeps it.
[[nodiscard]] Status moveGoal(Project& project, const IkHandle& handle, const Vec3& positionInCharacter);
/// Adds a turn about the character's axes, and gives the rotation full reach if it had none. It may pass a half turn.
[[nodiscard]] Status turnGoal(Project& project, const IkHandle& handle, const Eigen::AngleAxisd& turnInCharacter);
/// Swivels the chain until its elbow or knee points at this point.
[[nodiscard]] Status swivelGoal(Project& project, const IkHandle& handle, const Vec3& pointInCharacter);
/// Reach weights, swivel and foot roll. Makes a goal where the end is, if there is none.
[[nodiscard]] Status setGoalControls(Project& project, const IkHandle& handle, const GoalControls& controls);
/// A goal stays where it is.
[[nodiscard]] Status setPinned(Project& project, const IkHandle& handle, bool pinned);
[[nodiscard]] Status clearGoal(Project& project, NodeId node);

/// Whether an edit also applies to the node's twin.
enum class Mirroring { BothSides, ThisSide };

[[nodiscard]] Status setSoftness(Project& project, NodeId node, double softness,
                                 Mirroring mirroring = Mirroring::BothSides);
/// 1 turns stretching off.
[[nodiscard]] Status setMaxStretch(Project& project, NodeId node, double ratio,
                                   Mirroring mirroring = Mirroring::BothSides);

/// Applies `change` to a copy of the node's settings, and keeps it if `checkPosing` passes it.
[[nodiscard]] Status editPosing(Project& project, NodeId node, Mirroring mirroring,
                                const std::function<void(NodePosing&)>& change);

[[nodiscard]] bool hasTestPose(const Project& project);
/// Removes every goal and bone turn.
void clearTestPose(Project& project);

} // namespace rigwright
