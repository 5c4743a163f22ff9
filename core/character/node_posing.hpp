#pragma once

#include "core/math/vector.hpp"

#include <optional>

namespace rigwright {

/// Roll extraction at one joint. Each is from 0 to 1; unset, it suits the rig's roll bones.
struct RollShares {
    std::optional<double> extraction;  ///< Of the joint's roll, taken off it.
    std::optional<double> propagation; ///< Of the roll bones' share, passed on to the next joint.
    bool operator==(const RollShares&) const = default;
};

/// A foot's pitch about its three pivots. A positive heel lifts the toes; a positive ball or toe lifts the heel.
struct FootRoll {
    double heelDegrees = 0;
    double ballDegrees = 0;
    double toeDegrees = 0;
    bool operator==(const FootRoll&) const = default;
};

/// What a goal asks for besides a place and a rotation.
struct GoalControls {
    double positionReach = 1; ///< From 0 (ignored) to 1.
    double rotationReach = 1;
    double swivelDegrees = 0; ///< Of the chain's plane, about the line from its root to its end.
    FootRoll foot;
    double rollDegrees = 0; ///< How far the end has been wound about its limb. Only the whole turns are read from it.
    bool operator==(const GoalControls&) const = default;
};

/// Where the test pose wants a node's end. It is kept in the source's space, so a change of unit or axes leaves it on
/// the same spot of the rig. Unless the node is pinned it is given for a body at rest, and moves with the body.
struct IkGoal {
    Vec3 positionInSource = Vec3::Zero();
    Quat turnInSource = Quat::Identity(); ///< From the end's rest orientation.
    GoalControls controls;
    bool operator==(const IkGoal&) const = default;
};

struct NodePosing {
    RollShares upperRoll;  ///< At a limb's first joint: the shoulder or hip.
    RollShares lowerRoll;  ///< At its later joints: the elbow or knee.
    double softness = 0;   ///< The share of full reach, from 0 to 1, over which the chain eases into being straight.
    double maxStretch = 1; ///< The greatest ratio by which the chain may lengthen to meet its goal.
    std::optional<bool> pinned; ///< Whether its end stays put while the body moves. Unset, only legs are.
    bool pullsBody = false;     ///< Whether a goal beyond its reach draws the whole body after it.
    std::optional<IkGoal> goal; ///< Part of the test pose.
    bool operator==(const NodePosing&) const = default;
};

} // namespace rigwright
