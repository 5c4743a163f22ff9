#pragma once

#include "core/base/diagnostic.hpp"
#include "core/base/progress.hpp"
#include "core/character/character.hpp"

namespace rigwright {

struct PlainClip {
    std::string name;
    double duration = 0;
    KeyedMotion motion; ///< Track i drives bone i. What has no curve stays at rest.
    ClipTiming timing;  ///< It has its frame rate.
};

/// A character's bones and motion as interchange formats want them: plain matrix products and keyed curves.
/// Bones keep their indices, and their numbers wherever nothing had to be baked.
struct PlainRig {
    Skeleton skeleton;            ///< Every bone inherits in full, the start bone is a root, and no end is at a joint.
    std::vector<BoneIndex> bones; ///< Those to write, parents first.
    std::vector<PlainClip> clips; ///< As the posing pipeline plays them, without the test pose.
    Diagnostics losses;
};

/// The transforms whose plain products put every joint where `wanted` has it, also under a parent that is scaled
/// unevenly or whose scale the file will hold only as `stored`.
[[nodiscard]] Pose plainPose(const Skeleton& skeleton, ModelPose wanted, Vec3 (*stored)(const Vec3& scale) = nullptr);

/// Fails only when cancelled.
[[nodiscard]] Result<PlainRig> makePlainRig(const Character& character, const Progress& progress = {});

} // namespace rigwright
