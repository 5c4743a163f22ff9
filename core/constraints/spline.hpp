#pragma once

#include "core/math/vector.hpp"

#include <vector>

namespace rigwright {

/// A smooth curve through points, travelled at an even speed.
class PathSpline {
public:
    struct Spot {
        Vec3 position;
        Vec3 direction; ///< Unit length, or zero on a curve of no length.
    };

    /// Needs at least one point.
    PathSpline(std::vector<Vec3> points, bool closed);

    /// At this share of the length. An open curve stops at its ends, and a closed one goes round again.
    [[nodiscard]] Spot at(double share) const;
    /// Close enough together to be drawn as straight lines.
    [[nodiscard]] const std::vector<Vec3>& outline() const { return m_outline; }
    /// On the curve, halfway from this point to the next.
    [[nodiscard]] Vec3 midwayAfter(std::size_t point) const;

private:
    /// The parameter counts spans from the first point.
    [[nodiscard]] Spot atParameter(double parameter) const;

    std::vector<Vec3> m_points;   ///< A closed curve's first is repeated at the end.
    std::vector<Vec3> m_tangents; ///< For each metre of chord.
    std::vector<Vec3> m_outline;
    std::vector<double> m_lengths; ///< From the start to each point of the outline.
    bool m_closed;
};

} // namespace rigwright
