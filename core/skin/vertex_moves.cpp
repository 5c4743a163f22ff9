#include "core/skin/vertex_moves.hpp"

#include "core/character/limits.hpp"
#include "core/skin/point_tree.hpp"

#include <algorithm>

namespace rigwright {

std::vector<VertexMove> movesOf(const SmartKey& key, std::string_view mesh)
{
    std::vector<VertexMove> moves;
    for (const VertexCorrection& correction : key.vertices)
        if (correction.mesh == mesh)
            moves.insert(moves.end(), correction.moves.begin(), correction.moves.end());
    return moves;
}

void setMoves(SmartKey& key, const std::string& mesh, std::span<const VertexMove> moves)
{
    std::erase_if(key.vertices, [&](const VertexCorrection& correction) { return correction.mesh == mesh; });
    while (!moves.empty()) {
        const auto run = moves.first(std::min(moves.size(), limits::bones)); // The longest list in a project.
        key.vertices.push_back({mesh, {run.begin(), run.end()}});
        moves = moves.subspan(run.size());
    }
    std::ranges::stable_sort(key.vertices, {}, &VertexCorrection::mesh);
}

std::vector<std::optional<std::uint32_t>> matchMoves(const Geometry& geometry, std::span<const VertexMove> moves)
{
    std::vector<Vec3f> places;
    places.reserve(moves.size());
    for (const VertexMove& move : moves)
        places.emplace_back(move.at.cast<float>());
    return matchPlaces(geometry, places);
}

std::vector<std::optional<std::uint32_t>> matchPlaces(const Geometry& geometry, std::span<const Vec3f> places)
{
    Eigen::AlignedBox3f bounds;
    for (const Vec3f& position : geometry.positions)
        bounds.extend(position);
    const float hair = 1e-5F * bounds.diagonal().norm(); // What exporting the source again may move a vertex by.
    const PointTree tree(places);
    std::vector<std::optional<std::uint32_t>> matches(geometry.positions.size());
    std::ranges::transform(geometry.positions, matches.begin(),
                           [&](const Vec3f& position) { return tree.nearest(position, hair); });
    return matches;
}

BlendShape shapeOfMoves(const Geometry& geometry, std::span<const VertexMove> moves,
                        std::span<const std::optional<std::uint32_t>> matches)
{
    const std::size_t count = geometry.positions.size();
    const auto offsetOf = [&](std::uint32_t vertex) -> Vec3f {
        return matches[vertex] ? Vec3f(moves[*matches[vertex]].by.cast<float>()) : Vec3f(Vec3f::Zero());
    };
    std::vector<bool> touched(count);
    for (const auto& triangle : geometry.triangles)
        if (std::ranges::any_of(triangle, [&](std::uint32_t corner) { return matches[corner].has_value(); }))
            for (const std::uint32_t corner : triangle)
                touched[corner] = true;

    std::vector<Vec3f> areasBefore(count, Vec3f::Zero());
    std::vector<Vec3f> areasAfter = areasBefore;
    for (const auto& [a, b, c] : geometry.triangles) {
        if (!touched[a] && !touched[b] && !touched[c])
            continue;
        const Vec3f one = geometry.positions[b] - geometry.positions[a];
        const Vec3f other = geometry.positions[c] - geometry.positions[a];
        const Vec3f before = one.cross(other);
        const Vec3f after = (one + offsetOf(b) - offsetOf(a)).cross(other + offsetOf(c) - offsetOf(a));
        for (const std::uint32_t corner : {a, b, c}) {
            areasBefore[corner] += before;
            areasAfter[corner] += after;
        }
    }

    BlendShape shape;
    for (std::uint32_t vertex = 0; vertex < count; ++vertex) {
        if (!touched[vertex])
            continue;
        shape.vertices.push_back(vertex);
        shape.positionOffsets.push_back(offsetOf(vertex));
        if (!geometry.normals.empty()) {
            const Quat turn = rotationBetween(areasBefore[vertex].cast<double>().stableNormalized(),
                                              areasAfter[vertex].cast<double>().stableNormalized());
            shape.normalOffsets.emplace_back(turn.cast<float>() * geometry.normals[vertex] - geometry.normals[vertex]);
        }
    }
    return shape;
}

} // namespace rigwright
