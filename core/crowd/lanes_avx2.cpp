// The one file that is compiled for AVX2 and FMA. Its lanes are private to it, and so is every template made of them,
// so the linker can never pick these instructions for a function that other processors run. Keep Eigen out of it.

#include "core/crowd/lane_poser.hpp"

#include <immintrin.h>

namespace rigwright::crowd {
namespace {

struct Avx2Lanes {
    __m256 values;

    Avx2Lanes() = default;
    explicit Avx2Lanes(float all) : values(_mm256_set1_ps(all)) {}
    explicit Avx2Lanes(__m256 each) : values(each) {}

    static Avx2Lanes load(const float* from) { return Avx2Lanes(_mm256_loadu_ps(from)); }
    /// Past the cache: a large crowd does not fit in it, and would otherwise be read from memory only to be replaced.
    void store(CrowdJoint& to) const { _mm256_stream_ps(reinterpret_cast<float*>(&to), values); }
    static void flush() { _mm_sfence(); }

    friend Avx2Lanes operator+(Avx2Lanes a, Avx2Lanes b) { return Avx2Lanes(_mm256_add_ps(a.values, b.values)); }
    friend Avx2Lanes operator-(Avx2Lanes a, Avx2Lanes b) { return Avx2Lanes(_mm256_sub_ps(a.values, b.values)); }
    friend Avx2Lanes operator*(Avx2Lanes a, Avx2Lanes b) { return Avx2Lanes(_mm256_mul_ps(a.values, b.values)); }
    friend Avx2Lanes operator/(Avx2Lanes a, Avx2Lanes b) { return Avx2Lanes(_mm256_div_ps(a.values, b.values)); }
    friend Avx2Lanes min(Avx2Lanes a, Avx2Lanes b) { return Avx2Lanes(_mm256_min_ps(a.values, b.values)); }
    friend Avx2Lanes max(Avx2Lanes a, Avx2Lanes b) { return Avx2Lanes(_mm256_max_ps(a.values, b.values)); }
    friend Avx2Lanes sqrt(Avx2Lanes a) { return Avx2Lanes(_mm256_sqrt_ps(a.values)); }
    friend Avx2Lanes abs(Avx2Lanes a) { return Avx2Lanes(_mm256_andnot_ps(_mm256_set1_ps(-0.0F), a.values)); }
    friend Avx2Lanes floor(Avx2Lanes a) { return Avx2Lanes(_mm256_floor_ps(a.values)); }
};

/// Transposes the two 4 by 4 squares that lie side by side in these rows.
RIGWRIGHT_ALWAYS_INLINE void transposeHalves(__m256& a, __m256& b, __m256& c, __m256& d)
{
    const __m256 lowAb = _mm256_unpacklo_ps(a, b);
    const __m256 highAb = _mm256_unpackhi_ps(a, b);
    const __m256 lowCd = _mm256_unpacklo_ps(c, d);
    const __m256 highCd = _mm256_unpackhi_ps(c, d);
    a = _mm256_shuffle_ps(lowAb, lowCd, 0x44);
    b = _mm256_shuffle_ps(lowAb, lowCd, 0xee);
    c = _mm256_shuffle_ps(highAb, highCd, 0x44);
    d = _mm256_shuffle_ps(highAb, highCd, 0xee);
}

/// Swaps the high half of the one with the low half of the other.
RIGWRIGHT_ALWAYS_INLINE void swapHalves(__m256& a, __m256& b)
{
    const __m256 lows = _mm256_permute2f128_ps(a, b, 0x20);
    b = _mm256_permute2f128_ps(a, b, 0x31);
    a = lows;
}

RIGWRIGHT_ALWAYS_INLINE void transpose(std::array<Avx2Lanes, laneCount>& square)
{
    auto& [a, b, c, d, e, f, g, h] = square;
    transposeHalves(a.values, b.values, c.values, d.values);
    transposeHalves(e.values, f.values, g.values, h.values);
    swapHalves(a.values, e.values);
    swapHalves(b.values, f.values);
    swapHalves(c.values, g.values);
    swapHalves(d.values, h.values);
}

} // namespace

std::unique_ptr<BlockPoser> makeAvx2Poser(const retarget::Plan& plan)
{
    return std::make_unique<LanePoser<Avx2Lanes>>(plan);
}

} // namespace rigwright::crowd
