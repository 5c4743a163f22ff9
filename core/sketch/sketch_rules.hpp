#pragma once

#include "core/base/diagnostic.hpp"

namespace rigwright {

struct Character;

/// The sketch's share of `checkIntegrity`.
[[nodiscard]] Status checkSketch(const Character& character);

/// An error while a sketched character has no spine.
[[nodiscard]] Diagnostics sketchProblems(const Character& character);

} // namespace rigwright
