#pragma once

#include "core/mapping/detect/digits.hpp"

namespace rigwright::detect {

/// "LeftArm", "RightHindLeg", "LeftLeg3", "Tail". `place` counts from the front among `count` girdles of the kind.
[[nodiscard]] std::string limbName(LimbKind kind, Side side, std::size_t place, std::size_t count);

/// "LeftThumb" on "LeftArm", "LeftFrontToe" on "LeftFrontLeg", "LeftWingTip" on "LeftWing".
[[nodiscard]] std::string effectorName(std::string_view limb, std::string_view digit);

/// Puts a limb's digits in order and names them: fingers from the thumb, toes from the inside, feathers from the root.
void nameDigits(const View& view, std::vector<Digit>& digits, const LimbParts& limb, LimbKind kind);

} // namespace rigwright::detect
