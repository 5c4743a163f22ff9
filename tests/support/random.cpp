#include "tests/support/random.hpp"

#include <fmt/format.h>

namespace rigwright::test {

double randomBetween(std::mt19937& random, double low, double high)
{
    return std::uniform_real_distribution(low, high)(random);
}

std::size_t randomBelow(std::mt19937& random, std::size_t count)
{
    return std::uniform_int_distribution<std::size_t>(0, count - 1)(random);
}

Vec3 randomVector(std::mt19937& random)
{
    return {randomBetween(random, -1, 1), randomBetween(random, -1, 1), randomBetween(random, -1, 1)};
}

Quat randomRotation(std::mt19937& random)
{
    std::normal_distribution normal;
    return Quat{normal(random), normal(random), normal(random), normal(random)}.normalized();
}

Skeleton randomSkeleton(std::mt19937& random, std::size_t bones)
{
    Skeleton skeleton;
    for (std::size_t i = 0; i < bones; ++i) {
        const auto parent = i == 0 ? std::nullopt : std::optional(static_cast<BoneIndex>(randomBelow(random, i)));
        skeleton.add(makeBone(fmt::format("bone{}", i), parent, {randomVector(random), randomRotation(random)}));
    }
    return skeleton;
}

} // namespace rigwright::test
