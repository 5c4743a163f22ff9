#pragma once

#include "core/body/joint_frames.hpp"

namespace rigwright {

enum class BodyPart {
    Trunk, ///< The pelvis, or the end of a spine.
    Slice, ///< The part of the trunk between two joints of a spine.
    Link,  ///< Runs from one joint of a limb to the next.
    End,   ///< A hand, the tip of a tail.
    Foot,
    Head,
};

/// What a body is fitted to besides its skin, in the source's units.
struct Proportions {
    double size = 1;
    double trunkHalfWidth = 0;
    SourceSpace space;
};

/// A slim box along the bone, in its joint's axes, for one that has no skin. `size` is the character's.
[[nodiscard]] Bounds alongBone(const JointFrame& frame, double size);

/// A solid with about the volume of the flesh inside `skinInSource`, paying no heed to strays such as horns and straps.
/// With too few points to go by, the bone's length decides. A foot lies flat and a head is upright, unless the skin
/// clearly says otherwise, and nothing is under the ground.
[[nodiscard]] BoneShape fitBody(const JointFrame& frame, BodyPart part, std::span<const Vec3> skinInSource,
                                const Proportions& proportions);

/// For each bone, the box along its joint's axes round the vertices that it moves most; for a bone with none, a box
/// along its length. Those that are mapped or carry skin are enabled.
[[nodiscard]] PerBone<DisplayShape> defaultDisplayShapes(const Character& character);

} // namespace rigwright
