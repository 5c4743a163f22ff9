#pragma once

#include "core/base/find_by.hpp"
#include "core/character/node_posing.hpp"
#include "core/character/skeleton.hpp"
#include "core/character/skeleton_options.hpp"

#include <algorithm>

namespace rigwright {

using BlendShapeWeights = std::vector<std::vector<float>>; ///< By mesh, and then by its geometry's blend shape.

/// A pose that no one clip holds, such as a blend of several.
struct GivenPose {
    Pose local;                          ///< One for each bone, as `sampleClip` gives.
    BlendShapeWeights blendShapeWeights; ///< Empty for the resting weights.
    /// The caller's clock. While it runs on from call to call, simulated constraints swing with the poses given.
    /// Unset, they are left out, so that one poser can serve many figures.
    std::optional<double> seconds;
};

struct PoseRequest {
    std::optional<ClipTime> clip; ///< Unset, or for a clip that the character lacks, the rest pose.
    bool testPose = true;         ///< Whether the user's goals and bone turns apply. Exports leave them out.
    /// Check Skeleton Mapping: each limb's reach as a share of its full length. It takes the test pose's place.
    std::optional<double> limbLengthRatio;
    bool checkEffectors = false; ///< Whether fingers and toes are drawn in too.
    bool extractRoll = true;
    bool constrain = true;          ///< Even so, no constraint acts on the bare rest pose: no motion and no test pose.
    std::optional<GivenPose> given; ///< Takes the clip's place, unless it is for another number of bones.
};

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
    Vec3 arriving = Vec3::Zero();             ///< The unit direction of the last segment.
    std::optional<Vec3> swivelPoint;          ///< Out beyond the elbow or knee, for a chain that has one.
    Affine bodyFromRest = Affine::Identity(); ///< How the body has moved, and an unpinned goal with it.
};

/// What one constraint met with in one pose.
struct ConstraintTrace {
    bool ran = false;         ///< False while it is off, lacks a target or is caught in a cycle.
    Transform offsetToStay;   ///< The offset with which it would have left the pose as it found it.
    std::vector<Vec3> points; ///< A line in character space that shows its work: a chain, a spring, a ray.
};

struct Posed {
    ModelPose bones;  ///< Character-from-bone, ready for skinning. `toLocal` gives the bones' own numbers.
    ModelPose solved; ///< The same before roll extraction and stretch, which is what an edit of a bone acts on.
    BlendShapeWeights blendShapeWeights;
    std::vector<IkHandle> handles;            ///< One for each node with an extension, under the test pose.
    std::vector<Affine> nulls;                ///< Character-from-null, in the order of `Constraints::nulls`.
    std::vector<ConstraintTrace> constraints; ///< In the order of `Constraints::list`.

    [[nodiscard]] const IkHandle* handleOf(NodeId node) const { return findBy(handles, node, &IkHandle::node); }
};

} // namespace rigwright
