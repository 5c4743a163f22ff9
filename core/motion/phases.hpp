#pragma once

#include "core/motion/blending.hpp"

namespace rigwright {

/// The cycles of steps in a clip, and where among them it starts in a blend.
struct Strides {
    /// The rising times at which its cycles start, and the last one ends. Those of a capture may lie outside it.
    std::vector<double> marks;
    double start = 0; ///< In cycles from the first mark.
    /// For a capture, the cycles from the start to its end. Unset for a clip that is taken whole, and starts again.
    std::optional<double> lasts;

    [[nodiscard]] std::size_t count() const { return marks.size() - 1; }
    [[nodiscard]] double meanSeconds() const { return (marks.back() - marks.front()) / static_cast<double>(count()); }
    /// The clip's time, this many cycles after the start. It runs on past the end.
    [[nodiscard]] double secondsAt(double cycles) const;
};

/// Finds each clip's cycles, and starts it where its feet swing with the others'. A clip that has no two cycles, and
/// does not loop, starts at its start. Weights play no part, so dragging one shifts no step.
[[nodiscard]] std::vector<Strides> matchStrides(const Project& project, std::span<const WeightedClip> clips);

} // namespace rigwright
