#pragma once

#include "core/character/character.hpp"

namespace rigwright::test {

enum class Scaling { None, Even, Mirrored, Uneven };

/// `mappedFigure` with a skin on every bone, a bind pose that is not its saved pose, a keyed clip and a captured one.
[[nodiscard]] Character dressedFigure(unsigned seed = 0, Scaling scaling = Scaling::None);
/// As its file would give it: with no mapping and no settings.
[[nodiscard]] Character asImported(Character character);

/// Every vertex, in the source's space.
[[nodiscard]] std::vector<Vec3> skinIn(const Character& character, const Pose& pose);
[[nodiscard]] std::vector<Vec3> skinAtRest(const Character& character);
/// At rest, in the bind pose, and at several keys of each clip.
[[nodiscard]] std::vector<Vec3> skinInEveryPose(const Character& character);
/// The furthest that a point of one is from the same point of the other.
[[nodiscard]] double gapBetween(const std::vector<Vec3>& a, const std::vector<Vec3>& b);

} // namespace rigwright::test
