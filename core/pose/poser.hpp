#pragma once

#include "core/character/character.hpp"
#include "core/constraints/constraint_trace.hpp"
#include "core/pose/ik_handle.hpp"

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

struct Posed {
    ModelPose bones;  ///< Character-from-bone, ready for skinning. `toLocal` gives the bones' own numbers.
    ModelPose solved; ///< The same before roll extraction and stretch, which is what an edit of a bone acts on.
    BlendShapeWeights blendShapeWeights;
    std::vector<IkHandle> handles;            ///< One for each node with an extension, under the test pose.
    std::vector<Affine> nulls;                ///< Character-from-null, in the order of `Constraints::nulls`.
    std::vector<ConstraintTrace> constraints; ///< In the order of `Constraints::list`.

    [[nodiscard]] const IkHandle* handleOf(NodeId node) const;
};

/// The one way to pose, for the viewport, the command line and the exporters:
/// clip or rest, bone turns, IK, constraints, roll extraction, squash and stretch, smartskin and blend shape weights.
/// It holds a copy of the character and what it has learnt of the clips, so keep it between frames, one to a thread.
class Poser {
public:
    /// The character must pass `checkIntegrity`. Its mapping may be unfinished or empty.
    explicit Poser(Character character);
    Poser(Poser&&) noexcept;
    Poser& operator=(Poser&&) noexcept;
    ~Poser();

    /// After an edit. Quicker than a new poser when only the test pose or percentages have changed.
    void setCharacter(Character character);

    [[nodiscard]] Posed pose(const PoseRequest& request = {});

    /// False if, without the test pose, every clip plays exactly as it was keyed.
    [[nodiscard]] bool changesClips() const;

private:
    struct State;
    std::unique_ptr<State> m_state;
};

/// The weights at a moment of a clip; with no clip, the resting ones.
[[nodiscard]] BlendShapeWeights blendShapeWeightsAt(const Character& character, const Clip* clip, double seconds);

/// A ratio for playing Check Skeleton Mapping: from 1 in to a half and back, every two seconds.
[[nodiscard]] double checkRatioAt(double seconds);

} // namespace rigwright
