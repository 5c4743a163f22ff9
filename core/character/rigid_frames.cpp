#include "core/character/rigid_frames.hpp"

namespace rigwright {

PerBone<Transform> rigidRestFrames(const Skeleton& skeleton)
{
    PerBone<Transform> frames;
    frames.reserve(skeleton.size());
    for (const Affine& sourceFromBone : toModel(skeleton, restPose(skeleton)))
        frames.add({sourceFromBone.translation(), decompose(sourceFromBone).rotation});
    return frames;
}

} // namespace rigwright
