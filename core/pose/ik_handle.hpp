#pragma once

#include "core/base/ids.hpp"
#include "core/pose/node_posing.hpp"

namespace rigwright {

/// What the user can take hold of at a node's end, as it is in one pose. All is in character space.
struct IkHandle {
    NodeId node{};
    BoneIndex bone{};             ///< At the end, or else the last before it.
    Vec3 position = Vec3::Zero(); ///< Of the goal, or of the end where the goal has no say.
    Quat turn = Quat::Identity(); ///< Likewise, from the end's rest orientation.
    GoalControls controls;
    bool hasGoal = false;
    bool pinned = false;
    double distanceLeft = 0; ///< By which the end falls short.

    Vec3 root = Vec3::Zero();
    Vec3 end = Vec3::Zero();
    std::optional<Vec3> swivelPoint;          ///< Out beyond the elbow or knee, for a chain that has one.
    Affine bodyFromRest = Affine::Identity(); ///< How the body has moved, and an unpinned goal with it.
};

} // namespace rigwright
