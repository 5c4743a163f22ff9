#pragma once

#include "core/character/skeleton.hpp"

#include <random>

namespace rigwright::test {

[[nodiscard]] double randomBetween(std::mt19937& random, double low, double high);
[[nodiscard]] std::size_t randomBelow(std::mt19937& random, std::size_t count);
/// Each component from -1 to 1.
[[nodiscard]] Vec3 randomVector(std::mt19937& random);
[[nodiscard]] Quat randomRotation(std::mt19937& random);
/// One tree of rigid bones named "bone0" upwards, parents first but not depth first.
[[nodiscard]] Skeleton randomSkeleton(std::mt19937& random, std::size_t bones);

} // namespace rigwright::test
