#pragma once

#include "core/base/enum_names.hpp"
#include "core/base/ids.hpp"
#include "core/character/handles.hpp"
#include "core/math/transform.hpp"

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

/// Lengths here are in the source's units, and places in the source's space, so they outlast a change of unit or axes.
/// Keys name their clip, so they outlast a missing source.
namespace rigwright {

enum class NullId : std::uint32_t {};          ///< Identity of a null; survives edits and saving.
enum class ConstraintIndex : std::uint32_t {}; ///< Position in `Constraints::list`.

/// At most one of the two is set.
struct BoneOrNull {
    std::optional<BoneIndex> bone;
    std::optional<NullId> null;

    [[nodiscard]] bool isSet() const { return bone || null; }
    bool operator==(const BoneOrNull&) const = default;
};

struct NullPlace {
    Transform parentFromNull; ///< Source-from-null for a null with no parent.
    double turns = 0;         ///< Whole turns of roll about its own Z, which the rotation cannot hold.
    bool operator==(const NullPlace&) const = default;
};

template <class Value>
struct ClipKey {
    std::string clip;
    double seconds = 0;
    Value value{};
    bool operator==(const ClipKey&) const = default;
};

/// A value that can be keyed in any clip.
template <class Value>
struct Keyable {
    Value unkeyed{};                  ///< At rest, and in a clip that has no key.
    std::vector<ClipKey<Value>> keys; ///< By clip, and then by time.
    bool eased = false;               ///< Whether it slows into and out of each key.
    bool operator==(const Keyable&) const = default;
};

/// A target with no geometry. It points along its Z, and its Y is its roll handle.
struct Null {
    NullId id{};
    std::string name; ///< Unique among the nulls.
    std::optional<NullId> parent;
    Keyable<NullPlace> place;
    Handles handles;
    bool operator==(const Null&) const = default;
};

enum class ConstraintType {
    AimAt,
    AimLikeTwo,
    AimRollAt,
    AimRollLikeTwo,
    RollLike,
    OrientLike,
    TranslateTo,
    ScaleLike,
    Kinematic,
    Path,
    Surface,
    SphericalLimits,
    EulerLimits,
    TranslateLimits,
    Dynamic,
    BoneToSpring,
    TurnLike,
};
template <>
inline constexpr auto
    enumNames<ConstraintType> = words("aimAt", "aimLikeTwo", "aimRollAt", "aimRollLikeTwo", "rollLike", "orientLike",
                                      "translateTo", "scaleLike", "kinematic", "path", "surface", "sphericalLimits",
                                      "eulerLimits", "translateLimits", "dynamic", "boneToSpring", "turnLike");

/// Degrees of latitude, longitude and roll; degrees about X, Y and Z; or lengths along them.
struct LimitRange {
    Vec3 lower = Vec3::Zero();
    Vec3 upper = Vec3::Zero();
    bool operator==(const LimitRange&) const = default;
};

struct PathSettings {
    std::vector<Vec3> points; ///< The spline passes through each.
    bool closed = false;
    bool facesAlong = true;
    Keyable<double> share; ///< Of the spline's length. On a closed one, more than 1 goes round again.
    bool operator==(const PathSettings&) const = default;
};

/// For each kilogram, so that no mass is needed.
struct SpringSettings {
    double stiffness = 150; ///< m/s² for each metre from where the pose would have it.
    double damping = 8;     ///< m/s² for each m/s against the pose's own motion.
    double gravity = 9.81;  ///< m/s², downwards.
    bool collides = true;   ///< Dynamic: whether it stays clear of the body's physics shapes.
    double clearance = 0;   ///< Dynamic: how far it stays from them.
    bool freeMass = true;   ///< Bone To Spring: whether the far point is a mass that trails its target.
    bool stretches = true;  ///< Bone To Spring: whether the bone is as long as the spring.
    bool operator==(const SpringSettings&) const = default;
};

/// `constraint_types.hpp` tells which members each type reads.
struct Constraint {
    ConstraintType type = ConstraintType::AimAt;
    BoneOrNull subject;
    BoneOrNull target;
    BoneOrNull secondTarget;
    double weight = 1; ///< From 0 to 1.
    bool enabled = true;
    /// A move along the axes of what is followed, and a turn and a scale along the subject's own.
    Transform offset;

    double blend = 0.5;   ///< From the first target, at 0, to the second.
    double rollScale = 1; ///< The share of the target's roll. It may be negative, or above 1.
    /// In the subject's own axes. Aim At points it by the shortest swing, and Turn Like takes only the roll about it.
    std::optional<Vec3> axis;
    std::string mesh;
    LimitRange limits;
    PathSettings path;
    SpringSettings spring;
    std::optional<Vec3> upAxis; ///< Likewise the subject's. Aim At rolls it as near to the scene's up as it can.
    /// The only clips in which it acts. It always does at rest, so that it can be set up.
    std::optional<std::vector<std::string>> clips;
    bool operator==(const Constraint&) const = default;

    [[nodiscard]] bool actsIn(const std::optional<std::string>& clip) const
    {
        return !clip || !clips || std::ranges::count(*clips, *clip) > 0;
    }
};

/// A character's nulls and constraints.
struct Constraints {
    std::vector<Null> nulls;      ///< Parents come before their children.
    std::vector<Constraint> list; ///< Those on one subject run in this order.
    bool operator==(const Constraints&) const = default;
};

} // namespace rigwright
