#pragma once

#include "core/base/diagnostic.hpp"

namespace rigwright {

struct Character;

/// What is unfinished, contradictory or doubtful in the mapping of a character that passes `checkIntegrity`.
/// Each problem names its node, so that the editor can mark it.
[[nodiscard]] Diagnostics mappingProblems(const Character& character);

} // namespace rigwright
