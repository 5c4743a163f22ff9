#pragma once

#include "core/sketch/reading.hpp"

#include <span>

namespace rigwright::sketch {

struct LimbGuess {
    LimbKind kind = LimbKind::Other;
    Side side = Side::Left; ///< Where most of it lies, even for a tail.
};

/// From the points and places alone. A limb is judged beside all of `limbs`, which it is one of.
[[nodiscard]] LimbGuess guessLimb(const SpineReading& spine, const LimbReading& limb,
                                  std::span<const LimbReading> limbs);

/// Makes twins of left and right limbs of one kind, the most alike first.
void pairLimbs(const SpineReading& spine, std::span<LimbReading> limbs);

/// Where the trunk starts on the spine of an animal that was drawn from the tip of its tail, and otherwise 0.
[[nodiscard]] double guessHipPlace(const SpineReading& spine, std::span<const LimbReading> limbs);

/// For a level spine: how much these limbs suggest that the head is at its last point, and not its first.
[[nodiscard]] double headwardEvidence(const SpineReading& spine, std::span<const LimbReading> limbs);

} // namespace rigwright::sketch
