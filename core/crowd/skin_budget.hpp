#pragma once

#include <cstddef>

namespace rigwright {

struct Character;

/// How many members a software renderer can skin a few times a second, by the variants that they wear. It is never so
/// few that the front of the crowd goes bare.
[[nodiscard]] std::size_t affordableSkins(const Character& character);

} // namespace rigwright
