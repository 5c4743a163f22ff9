#include "core/skin/falloff.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <cmath>

namespace rigwright {
namespace {

/// For each cell of a grid over the vertices, the few capsules that a vertex in it need be tried against.
class CapsuleGrid {
public:
    struct Cell {
        std::vector<std::uint32_t> reaching;
        std::vector<std::uint32_t> nearest; ///< One of these is nearest to any point in the cell.
    };

    CapsuleGrid(std::span<const Vec3f> positions, std::span<const CapsuleField> fields)
    {
        Eigen::AlignedBox3f bounds;
        for (const Vec3f& position : positions)
            bounds.extend(position);
        chooseCells(bounds, positions.size());
        m_cells.resize(static_cast<std::size_t>(m_counts.prod()));
        std::vector<float> distances(fields.size());
        for (const Vec3f& position : positions) {
            const Eigen::Array3i place = placeOf(position);
            if (Cell& cell = m_cells[numberOf(place)]; cell.nearest.empty())
                fill(cell, m_corner + m_side * (place.cast<float>() + 0.5F).matrix(), fields, distances);
        }
    }

    [[nodiscard]] const Cell& at(const Vec3f& position) const { return m_cells[numberOf(placeOf(position))]; }

private:
    /// Cubes, few enough that filling them costs less than trying the vertices.
    void chooseCells(const Eigen::AlignedBox3f& bounds, std::size_t vertices)
    {
        const Eigen::Array3f sizes = bounds.sizes().array();
        if (!sizes.allFinite() || !std::isnormal(sizes.maxCoeff()))
            return;
        const float wanted = std::clamp(static_cast<float>(vertices) / 12, 1.0F, 8192.0F);
        const float longest = sizes.maxCoeff();
        m_corner = bounds.min();
        m_side = longest * std::cbrt((sizes / longest).max(0.02F).prod() / wanted);
        m_counts = (sizes / m_side).cast<int>() + 1;
        m_spread = 0.87F * m_side;
    }

    void fill(Cell& cell, const Vec3f& centre, std::span<const CapsuleField> fields, std::span<float> distances) const
    {
        float least = HUGE_VALF;
        for (std::size_t i = 0; i < fields.size(); ++i) {
            distances[i] = fields[i].distanceTo(centre);
            least = std::min(least, distances[i]);
        }
        for (std::uint32_t i = 0; i < fields.size(); ++i) {
            if (distances[i] <= fields[i].reach() + m_spread)
                cell.reaching.push_back(i);
            if (distances[i] <= least + 2 * m_spread)
                cell.nearest.push_back(i);
        }
    }

    [[nodiscard]] Eigen::Array3i placeOf(const Vec3f& position) const
    {
        Eigen::Array3i place = Eigen::Array3i::Zero();
        for (int axis = 0; axis < 3; ++axis)
            if (const float cells = (position[axis] - m_corner[axis]) / m_side; cells > 0)
                place[axis] = static_cast<int>(std::min(cells, static_cast<float>(m_counts[axis] - 1)));
        return place;
    }

    [[nodiscard]] std::size_t numberOf(const Eigen::Array3i& place) const
    {
        const int number = (place.z() * m_counts.y() + place.y()) * m_counts.x() + place.x();
        return static_cast<std::size_t>(number);
    }

    Vec3f m_corner = Vec3f::Zero();
    float m_side = 1;
    float m_spread = HUGE_VALF; ///< From a cell's centre to its corners, and a little more.
    Eigen::Array3i m_counts = Eigen::Array3i::Ones();
    std::vector<Cell> m_cells;
};

std::uint32_t nearestField(std::span<const CapsuleField> fields, std::span<const std::uint32_t> among,
                           const Vec3f& point)
{
    std::uint32_t nearest = 0;
    float least = HUGE_VALF;
    for (const std::uint32_t field : among) {
        if (const float distance = fields[field].distanceTo(point); distance < least) {
            least = distance;
            nearest = field;
        }
    }
    return nearest;
}

} // namespace

FalloffProfile::FalloffProfile(const FalloffCurve& curve) : m_type(curve.type), m_points{{0, 1}}
{
    m_points.insert(m_points.end(), curve.channel.begin(), curve.channel.end());
    m_points.push_back({1, 0});
    // The harmonic mean of the two chords keeps the curve between its points (Fritsch and Butland, 1984).
    const auto chord = [&](std::size_t i) {
        return (m_points[i + 1].weight - m_points[i].weight) / (m_points[i + 1].across - m_points[i].across);
    };
    for (std::size_t i = 0; i < m_points.size(); ++i) {
        const double before = chord(i == 0 ? 0 : i - 1);
        const double after = chord(std::min(i, m_points.size() - 2));
        m_slopes.push_back(before * after > 0 ? 2 / (1 / before + 1 / after) : 0);
    }
}

float FalloffProfile::operator()(float across) const
{
    if (m_type == FalloffType::Linear)
        return 1 - across;
    if (m_type == FalloffType::Cubic)
        return (1 - across) * (1 - across) * (1 + 2 * across);
    std::size_t i = 0;
    while (i + 2 < m_points.size() && m_points[i + 1].across < across)
        ++i;
    const double width = m_points[i + 1].across - m_points[i].across;
    const double t = (across - m_points[i].across) / width;
    const double s = 1 - t;
    const double weight = s * s * ((1 + 2 * t) * m_points[i].weight + t * width * m_slopes[i]) +
                          t * t * ((1 + 2 * s) * m_points[i + 1].weight - s * width * m_slopes[i + 1]);
    return static_cast<float>(std::clamp(weight, 0.0, 1.0));
}

CapsuleField::CapsuleField(const FalloffCapsule& capsule)
    : m_pivot(capsule.pivot.cast<float>()),
      m_along(directionOr(capsule.end - capsule.pivot, Vec3::UnitZ()).cast<float>()),
      m_length(static_cast<float>((capsule.end - capsule.pivot).norm()))
{
    const auto sized = [&](const FalloffEnd& end) {
        const float outer = static_cast<float>(end.outer) * m_length;
        return End{outer, static_cast<float>(end.inner) * outer, static_cast<float>(end.cap)};
    };
    m_first = sized(capsule.atPivot);
    m_last = sized(capsule.atEnd);
}

float CapsuleField::weightAt(const Vec3f& point, const FalloffProfile& profile) const
{
    const Vec3f offset = point - m_pivot;
    const float along = offset.dot(m_along);
    float squared = (offset - along * m_along).squaredNorm();
    End here = along <= 0 ? m_first : m_last;
    if (const float past = std::max(-along, along - m_length); past > 0) {
        if (past >= here.cap * here.outer)
            return 0;
        squared += (past / here.cap) * (past / here.cap);
    } else if (past < 0) {
        here.outer += (m_first.outer - m_last.outer) * (1 - along / m_length);
        here.inner += (m_first.inner - m_last.inner) * (1 - along / m_length);
    }
    if (!std::isless(squared, here.outer * here.outer))
        return 0;
    const float distance = std::sqrt(squared);
    return distance <= here.inner ? 1 : profile(std::min((distance - here.inner) / (here.outer - here.inner), 1.0F));
}

float CapsuleField::distanceTo(const Vec3f& point) const
{
    const Vec3f offset = point - m_pivot;
    return (offset - std::clamp(offset.dot(m_along), 0.0F, m_length) * m_along).norm();
}

float CapsuleField::reach() const
{
    return std::max(m_first.outer * std::max(m_first.cap, 1.0F), m_last.outer * std::max(m_last.cap, 1.0F));
}

FalloffWeights falloffWeights(std::span<const Vec3f> positions, std::span<const FalloffCapsule> capsules,
                              const FalloffCurve& curve, Unreached unreached)
{
    const std::vector<CapsuleField> fields(capsules.begin(), capsules.end());
    const FalloffProfile profile(curve);
    const CapsuleGrid grid(positions, fields);

    constexpr std::size_t batchSize = 4096;
    std::vector<FalloffWeights> batches((positions.size() + batchSize - 1) / batchSize);
    tbb::parallel_for(std::size_t{0}, batches.size(), [&](std::size_t batch) {
        std::vector<Influence> found;
        const std::size_t end = std::min((batch + 1) * batchSize, positions.size());
        for (std::size_t vertex = batch * batchSize; vertex < end; ++vertex) {
            const CapsuleGrid::Cell& cell = grid.at(positions[vertex]);
            found.clear();
            for (const std::uint32_t field : cell.reaching)
                if (const float weight = fields[field].weightAt(positions[vertex], profile); weight > 0)
                    found.push_back({field, weight});
            if (found.empty()) {
                batches[batch].unreached.push_back(static_cast<std::uint32_t>(vertex));
                if (unreached == Unreached::ToNearest && !fields.empty())
                    found.push_back({nearestField(fields, cell.nearest, positions[vertex]), 1});
            }
            batches[batch].weights.add(found, mostBonesPerVertex);
        }
    });

    FalloffWeights all;
    for (const FalloffWeights& batch : batches) {
        all.weights.append(batch.weights);
        all.unreached.insert(all.unreached.end(), batch.unreached.begin(), batch.unreached.end());
    }
    return all;
}

} // namespace rigwright
