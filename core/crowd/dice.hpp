#pragma once

#include <cstdint>

namespace rigwright::crowd {

/// SplitMix64 (Steele, Lea and Flood, 2014). Unlike the standard distributions it gives the same crowd everywhere, and
/// a member stays the same when the count changes.
class Dice {
public:
    Dice(std::uint32_t seed, std::uint32_t member) : m_state(std::uint64_t{seed} << 32U | member) {}

    std::uint32_t bits()
    {
        std::uint64_t mixed = m_state += 0x9e3779b97f4a7c15;
        mixed = (mixed ^ (mixed >> 30U)) * 0xbf58476d1ce4e5b9;
        mixed = (mixed ^ (mixed >> 27U)) * 0x94d049bb133111eb;
        return static_cast<std::uint32_t>((mixed ^ (mixed >> 31U)) >> 32U);
    }
    /// From 0 up to 1.
    float share() { return static_cast<float>(bits() >> 8U) / (1U << 24U); }
    /// Within `spread` of 0.
    float within(double spread) { return static_cast<float>(spread) * (2 * share() - 1); }

private:
    std::uint64_t m_state;
};

} // namespace rigwright::crowd
