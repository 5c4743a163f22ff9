#pragma once

#include "core/retarget/lane_math.hpp"

#include <array>

namespace rigwright::retarget {

/// `Hills`, as the lanes take them.
struct Terrain {
    float height = 0;
    float wavesPerMetre = 1;
};

template <class Real>
struct GroundPoint {
    Real height;
    Real slopeX; ///< The rise for each metre along X.
    Real slopeZ;

    /// Of the normal that is 1 high.
    [[nodiscard]] RIGWRIGHT_ALWAYS_INLINE Real normalLength() const
    {
        return sqrt(Real(1) + slopeX * slopeX + slopeZ * slopeZ);
    }
    /// From level ground to this.
    [[nodiscard]] RIGWRIGHT_ALWAYS_INLINE Turn<Real> tilt() const
    {
        return normalized(Turn<Real>{{Real(0) - slopeZ, Real(0), slopeX}, Real(1) + normalLength()});
    }
};

/// Three crossing waves. Each is a cubic between its top and its bottom, which needs no sine and has an exact slope.
template <class Real>
RIGWRIGHT_ALWAYS_INLINE GroundPoint<Real> groundAt(const Terrain& terrain, const Real& x, const Real& z)
{
    struct Wave {
        float alongX;
        float alongZ;
        float start;
        float share;
    };
    constexpr std::array<Wave, 3> waves{
        {{0.31F, 0.83F, 0.25F, 0.45F}, {-0.71F, 0.29F, 0.75F, 0.35F}, {1.09F, -0.97F, 0.25F, 0.2F}}};

    GroundPoint<Real> ground{Real(0), Real(0), Real(0)};
    for (const Wave& wave : waves) {
        const Real alongX(wave.alongX * terrain.wavesPerMetre);
        const Real alongZ(wave.alongZ * terrain.wavesPerMetre);
        const Real height(wave.share * terrain.height);
        const Real turns = x * alongX + z * alongZ + Real(wave.start);
        const Real u = (turns - floor(turns)) * Real(2) - Real(1);
        const Real slope = Real(24) * height * u * (Real(1) - abs(u));
        ground.height = ground.height + height * (u * u * (Real(6) - Real(4) * abs(u)) - Real(1));
        ground.slopeX = ground.slopeX + slope * alongX;
        ground.slopeZ = ground.slopeZ + slope * alongZ;
    }
    return ground;
}

} // namespace rigwright::retarget
