#pragma once

#include <string>

namespace rigwright::test {

/// A capture of a person in a T-pose, with 31 joints, in centimetres at 60 frames a second. Every channel swings.
[[nodiscard]] std::string captureHeader(std::size_t frames);
[[nodiscard]] std::string captureRows(std::size_t frames);

/// A post of two joints at heights 1 and 2, with its tip at 3. It has a skinned triangle, a box on the upper joint,
/// a displacer, a clock "Bend" that turns the upper joint a quarter about Z in 2 s, and an HAnimMotion "Hop".
[[nodiscard]] std::string postX3d();
/// The same post in VRML97, with H-Anim 1.1's prototypes and names, and no HAnimMotion.
[[nodiscard]] std::string postVrml();

[[nodiscard]] std::string gzipped(std::string text);

} // namespace rigwright::test
