#pragma once

#include <cstddef>
#include <cstdint>

/// Every reader refuses a file past these, before it allocates for it.
namespace rigwright::limits {

inline constexpr std::size_t bones = 20'000;
inline constexpr std::size_t depth = 2'000; ///< Bones from a root to a leaf.
inline constexpr std::uintmax_t fileBytes = 4ULL << 30U;

} // namespace rigwright::limits
