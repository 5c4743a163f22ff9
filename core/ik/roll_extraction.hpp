#pragma once

#include "core/ik/pose_rig.hpp"

namespace rigwright {

/// The twist in radians at each place where extraction measures it, whole turns included. A pose alone cannot tell
/// 190° from -170°, so each is measured as near as can be to such a list from a moment before.
using Windings = std::vector<double>;

/// For a rig at rest: none, but for the whole turns in angles that the user has typed, and in goals.
[[nodiscard]] Windings typedWindings(const PoseRig& rig);

/// An empty `before` stands for all zero.
[[nodiscard]] Windings measureWindings(const PoseRig& rig, const ModelPose& pose, const Windings& before);

/// Spreads each limb's roll by its percentages. No joint moves, and hands and feet keep their rotation.
void extractRoll(const PoseRig& rig, const Windings& before, ModelPose& pose, const Clip* clip = nullptr);

/// Follows the twist through a clip, so that any moment of it can be posed in any order.
class ClipWindings {
public:
    /// Only the first call for a stretch of the clip samples it. All calls must be for the same clip and segments.
    [[nodiscard]] Windings at(const PoseRig& rig, const Clip& clip, double seconds);

private:
    std::size_t m_first = 0; ///< The number of the first sample held.
    std::vector<Windings> m_samples;
};

} // namespace rigwright
