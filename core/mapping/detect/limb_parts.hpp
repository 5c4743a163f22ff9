#pragma once

#include "core/mapping/detect/view.hpp"

namespace rigwright::detect {

/// The bones of a limb or an effector, each list from parent to child.
struct Run {
    std::vector<BoneIndex> auxiliary;
    std::vector<BoneIndex> extension;
};

struct LimbParts {
    Run run;
    std::vector<BoneIndex> rollBones; ///< In the extension and beside it.
    /// The extension's bones that IK turns, and their joints. Where no bone marks the wrist or ankle, its place is a
    /// further point.
    std::vector<BoneIndex> ikBones;
    std::vector<Vec3> ikPoints;
};

/// Shares an appendage's path between auxiliary and extension, and finds its roll bones. What lies past the extension
/// is left for the effectors. `upright` is for the limbs of a body that stands on one pair of legs as a human does.
[[nodiscard]] LimbParts divideLimb(const View& view, const Girdle& girdle, const Appendage& appendage, LimbKind kind,
                                   bool upright);

} // namespace rigwright::detect
