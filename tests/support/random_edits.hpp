#pragma once

#include "core/base/diagnostic.hpp"
#include "core/character/character.hpp"

#include <random>

/// Each makes one of the user's edits with arbitrary arguments, so many are refused.
namespace rigwright::test {

[[nodiscard]] Status editMappingAtRandom(Character& character, std::mt19937& random);
/// The mapping, bones, goals, the body, nulls, constraints or the skin. The number of bones stays about the same.
[[nodiscard]] Status editAnythingAtRandom(Character& character, std::mt19937& random);

} // namespace rigwright::test
