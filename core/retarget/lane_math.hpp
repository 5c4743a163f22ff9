#pragma once

#include <algorithm>
#include <cmath>

#ifdef _MSC_VER
#define RIGWRIGHT_ALWAYS_INLINE __forceinline
#else
#define RIGWRIGHT_ALWAYS_INLINE [[gnu::always_inline]] inline
#endif

/// Vectors and rotations of any `Real`: a double, or a float for each of several characters. There are no branches.
/// A `Real` converts from a float and has +, -, *, /, `sqrt`, `min`, `max`, `abs` and `floor`.
namespace rigwright::retarget {

using std::abs;
using std::floor;
using std::max;
using std::min;
using std::sqrt;

template <class Real>
struct Triple {
    Real x;
    Real y;
    Real z;

    RIGWRIGHT_ALWAYS_INLINE friend Triple operator+(const Triple& a, const Triple& b)
    {
        return {a.x + b.x, a.y + b.y, a.z + b.z};
    }
    RIGWRIGHT_ALWAYS_INLINE friend Triple operator-(const Triple& a, const Triple& b)
    {
        return {a.x - b.x, a.y - b.y, a.z - b.z};
    }
    RIGWRIGHT_ALWAYS_INLINE friend Triple operator*(const Triple& a, const Real& b)
    {
        return {a.x * b, a.y * b, a.z * b};
    }
    RIGWRIGHT_ALWAYS_INLINE friend Real dot(const Triple& a, const Triple& b)
    {
        return a.x * b.x + a.y * b.y + a.z * b.z;
    }
    RIGWRIGHT_ALWAYS_INLINE friend Triple cross(const Triple& a, const Triple& b)
    {
        return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
    }
};

/// A quaternion.
template <class Real>
struct Turn {
    Triple<Real> v;
    Real w;

    RIGWRIGHT_ALWAYS_INLINE friend Turn operator*(const Turn& a, const Turn& b)
    {
        return {b.v * a.w + a.v * b.w + cross(a.v, b.v), a.w * b.w - dot(a.v, b.v)};
    }
    RIGWRIGHT_ALWAYS_INLINE friend Triple<Real> operator*(const Turn& turn, const Triple<Real>& point)
    {
        const Triple<Real> half = cross(turn.v, point);
        const Triple<Real> twice = half + half;
        return point + twice * turn.w + cross(turn.v, twice);
    }
    RIGWRIGHT_ALWAYS_INLINE friend Turn normalized(const Turn& turn)
    {
        const Real scale = Real(1) / sqrt(max(dot(turn.v, turn.v) + turn.w * turn.w, Real(1e-20F)));
        return {turn.v * scale, turn.w * scale};
    }
};

/// The least turn from one unit vector to another, which must not be its opposite.
template <class Real>
RIGWRIGHT_ALWAYS_INLINE Turn<Real> swing(const Triple<Real>& from, const Triple<Real>& to)
{
    return normalized(Turn<Real>{cross(from, to), Real(1.000001F) + dot(from, to)});
}

/// `turn`, after a turn about its own X whose half angle has this sine and cosine.
template <class Real>
RIGWRIGHT_ALWAYS_INLINE Turn<Real> pitched(const Turn<Real>& turn, const Real& sine, const Real& cosine)
{
    const Triple<Real>& v = turn.v;
    return {{v.x * cosine + turn.w * sine, v.y * cosine + v.z * sine, v.z * cosine - v.y * sine},
            turn.w * cosine - v.x * sine};
}

} // namespace rigwright::retarget
