#pragma once

#include "resources/samples/figure.hpp"

namespace rigwright::samples {

inline constexpr double armDroopDegrees = 40;
inline constexpr auto fingerNames = words("Thumb", "Index", "Middle", "Ring", "Little");

/// From the shoulder, X runs down the arm, Y out of the back of the hand and Z forward. The right arm's is mirrored.
[[nodiscard]] Affine characterFromArm(const Flank& flank);

/// A finger's three joints and its tip, in the arm's space.
[[nodiscard]] std::array<Vec3, 4> fingerPoints(std::size_t finger);

/// Skin, hair and clothes for a figure that has the human's bones.
void addHumanBody(Figure& figure);

} // namespace rigwright::samples
