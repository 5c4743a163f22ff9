#include "core/constraints/constraint_types.hpp"

namespace rigwright {
namespace {

constexpr OffsetParts byMove{.moves = true};
constexpr OffsetParts byTurn{.turns = true};
constexpr OffsetParts byBoth{.moves = true, .turns = true};

constexpr std::array<ConstraintTraits, enumNames<ConstraintType>.size()> allTraits{{
    {"Aim At", "Points its aim axis at a target.", "Target", "", 1, byTurn},
    {"Aim Like Two", "Points between the directions of two targets.", "First", "Second", 2, byTurn},
    {"Aim Roll At", "Turns its roll handle towards a target.", "Target", "", 1, byTurn},
    {"Aim Roll Like Two", "Turns its roll handle between those of two targets.", "First", "Second", 2, byTurn},
    {"Roll Like", "Takes a share of a target's roll, beyond a full turn too.", "Target", "", 1, byTurn},
    {"Orient Like", "Takes a target's rotation.", "Target", "", 1, byTurn},
    {"Translate To", "Takes a target's position.", "Target", "", 1, byMove},
    {"Scale Like", "Takes a target's scale.", "Target", "", 1, {.scales = true}},
    {"Kinematic", "Reaches a target with its end, through its attached chain.", "Target", "Pole", 1, byMove, true},
    {"Path", "Travels along a spline, by a percentage that can be keyed.", "Rides on", "", 0, byBoth},
    {"Surface", "Sits on a mesh where the line to a target meets it.", "Target", "Line from", 1, byBoth},
    {"Spherical Limits", "Stays within a latitude, longitude and roll.", "", "", 0, byTurn},
    {"Euler Limits", "Stays within an angle about each of its axes.", "", "", 0, byTurn},
    {"Translate Limits", "Stays within a distance along each of its axes.", "", "", 0, byMove},
    {"Dynamic", "Swings with its chain, clear of the body: tails and hair.", "", "", 0, byTurn, true},
    {"Bone To Spring", "Follows a spring between two points: jiggle.", "Far point", "Near point", 0, byBoth, true},
    {"Turn Like", "Turns from rest as a target does, about its own axes.", "Target", "", 1, byTurn},
}};

} // namespace

const ConstraintTraits& traitsOf(ConstraintType type)
{
    return allTraits.at(toSize(type));
}

bool isSimulated(ConstraintType type)
{
    return type == ConstraintType::Dynamic || type == ConstraintType::BoneToSpring;
}

bool movesChain(ConstraintType type)
{
    return type == ConstraintType::Kinematic || type == ConstraintType::Dynamic;
}

bool hasTargets(const Constraint& constraint)
{
    const int needed = traitsOf(constraint.type).neededTargets;
    return (needed < 1 || constraint.target.isSet()) && (needed < 2 || constraint.secondTarget.isSet());
}

} // namespace rigwright
