// Lanes in plain C++, which compilers turn into SSE or NEON.

#include "core/crowd/lane_poser.hpp"

#include <cstring>

namespace rigwright::crowd {
namespace {

struct alignas(32) PortableLanes {
    LaneValues values;

    PortableLanes() = default;
    explicit PortableLanes(float all) : values{all, all, all, all, all, all, all, all} {}

    static PortableLanes load(const float* from)
    {
        PortableLanes lanes;
        std::memcpy(lanes.values.data(), from, sizeof(values));
        return lanes;
    }
    void store(CrowdJoint& to) const
    {
        to = {{values[0], values[1], values[2], values[3]}, {values[4], values[5], values[6]}, values[7]};
    }
    static void flush() {}

    template <class Work>
    RIGWRIGHT_ALWAYS_INLINE static PortableLanes each(Work work)
    {
        PortableLanes lanes;
        lanes.values = {work(0), work(1), work(2), work(3), work(4), work(5), work(6), work(7)};
        return lanes;
    }

    RIGWRIGHT_ALWAYS_INLINE friend PortableLanes operator+(const PortableLanes& a, const PortableLanes& b)
    {
        return each([&](std::size_t i) { return a.values[i] + b.values[i]; });
    }
    RIGWRIGHT_ALWAYS_INLINE friend PortableLanes operator-(const PortableLanes& a, const PortableLanes& b)
    {
        return each([&](std::size_t i) { return a.values[i] - b.values[i]; });
    }
    RIGWRIGHT_ALWAYS_INLINE friend PortableLanes operator*(const PortableLanes& a, const PortableLanes& b)
    {
        return each([&](std::size_t i) { return a.values[i] * b.values[i]; });
    }
    RIGWRIGHT_ALWAYS_INLINE friend PortableLanes operator/(const PortableLanes& a, const PortableLanes& b)
    {
        return each([&](std::size_t i) { return a.values[i] / b.values[i]; });
    }
    RIGWRIGHT_ALWAYS_INLINE friend PortableLanes min(const PortableLanes& a, const PortableLanes& b)
    {
        return each([&](std::size_t i) { return std::min(a.values[i], b.values[i]); });
    }
    RIGWRIGHT_ALWAYS_INLINE friend PortableLanes max(const PortableLanes& a, const PortableLanes& b)
    {
        return each([&](std::size_t i) { return std::max(a.values[i], b.values[i]); });
    }
    RIGWRIGHT_ALWAYS_INLINE friend PortableLanes sqrt(const PortableLanes& a)
    {
        return each([&](std::size_t i) { return std::sqrt(a.values[i]); });
    }
    RIGWRIGHT_ALWAYS_INLINE friend PortableLanes abs(const PortableLanes& a)
    {
        return each([&](std::size_t i) { return std::abs(a.values[i]); });
    }
    RIGWRIGHT_ALWAYS_INLINE friend PortableLanes floor(const PortableLanes& a)
    {
        return each([&](std::size_t i) { return std::floor(a.values[i]); });
    }

    friend void transpose(std::array<PortableLanes, laneCount>& square)
    {
        const auto before = square;
        for (std::size_t row = 0; row < laneCount; ++row)
            square[row] = each([&](std::size_t i) { return before[i].values[row]; });
    }
};

} // namespace

std::unique_ptr<BlockPoser> makePortablePoser(const retarget::Plan& plan)
{
    return std::make_unique<LanePoser<PortableLanes>>(plan);
}

} // namespace rigwright::crowd
