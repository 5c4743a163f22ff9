#pragma once

#include "core/character/character.hpp"

namespace rigwright {

/// How a clip's end meets its start, apart from where the body has got to.
enum class Seam {
    Open,
    FrameShort, ///< The first pose would come next.
    Closed,     ///< It ends in its first pose, or is said to loop and so should.
};

[[nodiscard]] Seam seamOf(const Project& project, const Clip& clip);

/// The way that the hips face in each pose, in radians about +Y from rest and with whole turns counted.
[[nodiscard]] std::vector<double> headingsIn(const Project& project, const Clip& clip, std::span<const double> times);

/// The first pose, moved to where the last one stands, `further` times as far, and turned about +Y by `radians`.
[[nodiscard]] Pose startAgain(const Project& project, const Pose& first, const Pose& last, double further = 1,
                              double radians = 0);

struct ClipFrame;
/// Adds this share of the way from `last` to `goal`.
void closeGap(ClipFrame& frame, const ClipFrame& last, const ClipFrame& goal, double share);

/// The clip from time 0 with a key on every frame, and a whole number of frames long. Unless the seam is open, its last
/// frame has exactly the posture of its first.
[[nodiscard]] Clip onWholeFrames(const Project& project, const Clip& clip, Seam seam);

} // namespace rigwright
