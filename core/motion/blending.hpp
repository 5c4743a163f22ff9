#pragma once

#include "core/base/diagnostic.hpp"
#include "core/base/progress.hpp"
#include "core/character/character.hpp"

#include <span>

/// Bones, blend shapes and attributes all blend. Where only some of the clips key a channel, the others count with
/// its resting value. A clip that repeats goes on from where it had got to.
namespace rigwright {

struct WeightedClip {
    Clip clip;
    double weight = 1; ///< Against the others'.
    bool loop = true;  ///< Otherwise it holds its last pose.
    bool operator==(const WeightedClip&) const = default;
};

enum class BlendTiming {
    InStep,  ///< Each cycle of steps is stretched to the weighted mean of theirs, and shifted so that they meet.
    OwnPace, ///< Each keeps its speed, for as long as the longest lasts.
};

/// Refuses if no clip has any weight.
[[nodiscard]] Result<Clip> blendClips(const Character& character, std::span<const WeightedClip> clips,
                                      BlendTiming timing, const Progress& progress = {});

/// `from`, and then `to` from where that has got to and the way that it faces. They overlap by `seconds`, or by all of
/// the shorter.
[[nodiscard]] Result<Clip> crossFade(const Character& character, const Clip& from, const Clip& to, double seconds,
                                     const Progress& progress = {});

} // namespace rigwright
