#pragma once

#include "core/math/vector.hpp"

#include <array>
#include <span>
#include <vector>

namespace rigwright {

using MeshTriangle = std::array<std::uint32_t, 3>;

/// For each vertex, the first that has its position. A seam in the normals or the texture splits vertices, and this
/// joins them again.
[[nodiscard]] std::vector<std::uint32_t> weldByPosition(std::span<const Vec3f> positions);

/// Which vertices share an edge, across seams too.
class MeshSurface {
public:
    MeshSurface(std::span<const Vec3f> positions, std::span<const MeshTriangle> triangles);

    /// As `weldByPosition` gives it.
    [[nodiscard]] std::uint32_t firstAt(std::size_t vertex) const { return m_firsts[vertex]; }
    /// Each once, as the first at its position. Only a vertex that is itself the first has any.
    [[nodiscard]] std::span<const std::uint32_t> neighbours(std::size_t vertex) const
    {
        return std::span(m_neighbours).subspan(m_starts[vertex], m_starts[vertex + 1] - m_starts[vertex]);
    }

private:
    std::vector<std::uint32_t> m_firsts;
    std::vector<std::size_t> m_starts;
    std::vector<std::uint32_t> m_neighbours;
};

/// Every side of every triangle between its welded ends, the lower first, sorted. Collapsed triangles are left out.
[[nodiscard]] std::vector<std::pair<std::uint32_t, std::uint32_t>> weldedEdges(std::span<const std::uint32_t> firsts,
                                                                               std::span<const MeshTriangle> triangles);

} // namespace rigwright
