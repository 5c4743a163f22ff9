#pragma once

#include "core/retarget/anatomy.hpp"

namespace rigwright::retarget {

/// Turns each of the target's bones as the source's of the same name is turned, allowing for their rest poses.
class RotationSharing {
public:
    /// Both must outlive this, and pass `canShareRotations`.
    RotationSharing(const Anatomy& source, const Anatomy& target, bool mirror);

    /// Replaces the turns in `pose`, which keeps the place of its hips. `sourcePose` is in character space too.
    void apply(const ModelPose& sourcePose, ModelPose& pose) const;

private:
    void alignRestPoses();
    void findTwins();

    const Anatomy& m_source;
    const Anatomy& m_target;
    bool m_mirror = false;
    PerBone<std::optional<BoneIndex>> m_givers;
    PerBone<Quat> m_alignments; ///< The turn that takes each bone from the target's rest pose to the source's.
};

} // namespace rigwright::retarget
