#include "core/skin/surface.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

namespace rigwright {

std::vector<std::uint32_t> weldByPosition(std::span<const Vec3f> positions)
{
    // Bits can be sorted whatever the number is. Adding zero makes one of 0 and -0.
    const auto bits = [](float value) { return std::bit_cast<std::uint32_t>(value + 0.0F); };
    std::vector<std::array<std::uint32_t, 4>> keys;
    keys.reserve(positions.size());
    for (std::uint32_t vertex = 0; const Vec3f& position : positions)
        keys.push_back({bits(position.x()), bits(position.y()), bits(position.z()), vertex++});
    std::ranges::sort(keys);
    std::vector<std::uint32_t> firsts(positions.size());
    for (std::size_t i = 0; i < keys.size(); ++i) {
        const bool again = i > 0 && std::ranges::equal(std::span(keys[i]).first(3), std::span(keys[i - 1]).first(3));
        firsts[keys[i][3]] = again ? firsts[keys[i - 1][3]] : keys[i][3];
    }
    return firsts;
}

std::vector<std::pair<std::uint32_t, std::uint32_t>> weldedEdges(std::span<const std::uint32_t> firsts,
                                                                 std::span<const MeshTriangle> triangles)
{
    std::vector<std::pair<std::uint32_t, std::uint32_t>> edges;
    edges.reserve(3 * triangles.size());
    for (const MeshTriangle& triangle : triangles) {
        MeshTriangle ends{firsts[triangle[0]], firsts[triangle[1]], firsts[triangle[2]]};
        std::ranges::sort(ends);
        if (ends[0] != ends[1] && ends[1] != ends[2])
            edges.insert(edges.end(), {{ends[0], ends[1]}, {ends[1], ends[2]}, {ends[0], ends[2]}});
    }
    std::ranges::sort(edges);
    return edges;
}

MeshSurface::MeshSurface(std::span<const Vec3f> positions, std::span<const MeshTriangle> triangles)
    : m_firsts(weldByPosition(positions)), m_starts(positions.size() + 1)
{
    auto edges = weldedEdges(m_firsts, triangles);
    edges.erase(std::ranges::unique(edges).begin(), edges.end());
    for (const auto& [a, b] : edges) {
        ++m_starts[a];
        ++m_starts[b];
    }
    // Each start begins at its list's end, and steps back as the list is filled.
    std::partial_sum(m_starts.begin(), m_starts.end(), m_starts.begin());
    m_neighbours.resize(2 * edges.size());
    for (const auto& [a, b] : edges) {
        m_neighbours[--m_starts[a]] = b;
        m_neighbours[--m_starts[b]] = a;
    }
}

} // namespace rigwright
