#include "core/io/hanim/write/key_reduction.hpp"

#include <tbb/parallel_for.h>

// Douglas and Peucker, "Algorithms for the reduction of the number of points required to represent a digitized line or
// its caricature", 1973. It runs on short stretches, which bounds its worst case and lets every core take some.
namespace rigwright::hanim {
namespace {

constexpr std::size_t stretchKeys = 512;

template <class Value>
Value blended(const Value& a, const Value& b, float share)
{
    if constexpr (std::is_same_v<Value, Quatf>)
        return a.slerp(share, b);
    else
        return a + (b - a) * share;
}

} // namespace

template <class Value>
std::vector<std::size_t> keysToKeep(std::span<const double> times, std::span<const Value> values, double tolerance)
{
    const std::size_t last = times.size() - 1;
    std::vector<char> kept(times.size(), 0);
    kept[last] = 1;
    tbb::parallel_for(std::size_t{0}, last, stretchKeys, [&](std::size_t start) {
        kept[start] = 1;
        std::vector<std::pair<std::size_t, std::size_t>> spans{{start, std::min(start + stretchKeys, last)}};
        while (!spans.empty()) {
            const auto [from, to] = spans.back();
            spans.pop_back();
            std::pair worst(tolerance, from);
            for (std::size_t key = from + 1; key < to; ++key) {
                const auto share = static_cast<float>((times[key] - times[from]) / (times[to] - times[from]));
                if (const double gap = gapBetween(blended(values[from], values[to], share), values[key]);
                    gap > worst.first)
                    worst = {gap, key};
            }
            if (worst.second != from) {
                kept[worst.second] = 1;
                spans.insert(spans.end(), {{from, worst.second}, {worst.second, to}});
            }
        }
    });
    std::vector<std::size_t> keys;
    for (std::size_t key = 0; key <= last; ++key)
        if (kept[key] != 0)
            keys.push_back(key);
    return keys;
}

template std::vector<std::size_t> keysToKeep(std::span<const double>, std::span<const float>, double);
template std::vector<std::size_t> keysToKeep(std::span<const double>, std::span<const Vec3f>, double);
template std::vector<std::size_t> keysToKeep(std::span<const double>, std::span<const Quatf>, double);

} // namespace rigwright::hanim
