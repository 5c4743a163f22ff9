#include "core/constraints/spline.hpp"

#include <algorithm>
#include <cmath>

namespace rigwright {
namespace {

constexpr std::size_t piecesInSpan = 32;

/// That of the parabola through three points, spaced by their chords, so that uneven spans make no loops.
Vec3 tangentBetween(const Vec3& arriving, const Vec3& leaving)
{
    if (arriving.isZero(0) || leaving.isZero(0))
        return (arriving + leaving).normalized();
    return (arriving.normalized() * leaving.norm() + leaving.normalized() * arriving.norm()) /
           (arriving.norm() + leaving.norm());
}

} // namespace

PathSpline::PathSpline(std::vector<Vec3> points, bool closed) : m_points(std::move(points)), m_closed(closed)
{
    if (closed || m_points.size() == 1)
        m_points.push_back(m_points.front());
    const std::size_t spans = m_points.size() - 1;
    const auto chord = [&](std::size_t span) { return Vec3(m_points[span % spans + 1] - m_points[span % spans]); };
    for (std::size_t i = 0; i <= spans; ++i)
        m_tangents.push_back(tangentBetween(closed || i > 0 ? chord(i + spans - 1) : Vec3::Zero(),
                                            closed || i < spans ? chord(i) : Vec3::Zero()));

    for (std::size_t piece = 0; piece <= spans * piecesInSpan; ++piece) {
        const Vec3 point = atParameter(static_cast<double>(piece) / piecesInSpan).position;
        m_lengths.push_back(piece == 0 ? 0 : m_lengths.back() + (point - m_outline.back()).norm());
        m_outline.push_back(point);
    }
}

PathSpline::Spot PathSpline::atParameter(double parameter) const
{
    const std::size_t span = std::min(static_cast<std::size_t>(parameter), m_points.size() - 2);
    const double u = parameter - static_cast<double>(span);
    const Vec3 chord = m_points[span + 1] - m_points[span];
    const Vec3 leave = m_tangents[span] * chord.norm();
    const Vec3 enter = m_tangents[span + 1] * chord.norm();
    const Vec3 square = 3 * chord - 2 * leave - enter;
    const Vec3 cube = leave + enter - 2 * chord;
    return {m_points[span] + u * (leave + u * (square + u * cube)),
            directionOr(leave + u * (2 * square + 3 * u * cube), chord.normalized())};
}

PathSpline::Spot PathSpline::at(double share) const
{
    const double length = m_lengths.back() * (m_closed ? share - std::floor(share) : std::clamp(share, 0.0, 1.0));
    const auto next =
        std::min(static_cast<std::size_t>(std::ranges::upper_bound(m_lengths, length) - m_lengths.begin()),
                 m_lengths.size() - 1);
    const double piece = m_lengths[next] - m_lengths[next - 1];
    const double within = piece > 0 ? (length - m_lengths[next - 1]) / piece : 0;
    return atParameter((static_cast<double>(next - 1) + within) / piecesInSpan);
}

Vec3 PathSpline::midwayAfter(std::size_t point) const
{
    return atParameter(static_cast<double>(point) + 0.5).position;
}

} // namespace rigwright
