#pragma once

#include "core/character/character.hpp"
#include "core/pose/ik_handle.hpp"

namespace rigwright {

struct PoseRequest {
    std::optional<ClipTime> clip; ///< Unset, or for a clip that the character lacks, the rest pose.
    bool testPose = true;         ///< Whether the user's goals and bone turns apply. Exports leave them out.
    /// Check Skeleton Mapping: each limb's reach as a share of its full length. It takes the test pose's place.
    std::optional<double> limbLengthRatio;
    bool checkEffectors = false; ///< Whether fingers and toes are drawn in too.
    bool extractRoll = true;
};

struct Posed {
    ModelPose bones;  ///< Character-from-bone, ready for skinning. `toLocal` gives the bones' own numbers.
    ModelPose solved; ///< The same before roll extraction and stretch, which is what an edit of a bone acts on.
    std::vector<std::vector<float>> blendShapeWeights; ///< By mesh, and then by its geometry's blend shape.
    std::vector<IkHandle> handles;                     ///< One for each node with an extension, under the test pose.

    [[nodiscard]] const IkHandle* handleOf(NodeId node) const;
};

/// The one way to pose, for the viewport, the command line and the exporters:
/// clip or rest, bone turns, IK, roll extraction, squash and stretch, blend shape weights.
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

/// A ratio for playing Check Skeleton Mapping: from 1 in to a half and back, every two seconds.
[[nodiscard]] double checkRatioAt(double seconds);

} // namespace rigwright
