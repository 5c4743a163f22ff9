#include "core/skin/vertex_grab.hpp"

#include "core/character/skinning.hpp"
#include "core/math/swing_twist.hpp"
#include "core/skin/point_tree.hpp"

#include <cmath>

namespace rigwright {

ShownSkin::ShownSkin(const Character& character, const Posed& posed, const std::vector<bool>& hidden)
{
    for (std::size_t i = 0; i < character.meshes.size(); ++i) {
        const Mesh& mesh = character.meshes[i];
        const std::vector<Affine> matrices = skinningMatrices(mesh, posed.bones, characterFromSource(character.space));
        std::vector<Vec3f> positions = applyBlendShapes(*mesh.geometry, posed.blendShapeWeights[i]).positions;
        for (std::size_t vertex = 0; Vec3f & position : positions)
            position = (blendedMatrix(*mesh.geometry, matrices, vertex++) * position.cast<double>()).cast<float>();
        const bool shown = i >= hidden.size() || !hidden[i];
        m_geometry.push_back(shown ? mesh.geometry : std::make_shared<const Geometry>());
        m_positions.push_back(shown ? std::move(positions) : std::vector<Vec3f>());
    }
}

bool ShownSkin::contains(VertexPlace place) const
{
    return place.mesh < m_positions.size() && place.vertex < m_positions[place.mesh].size();
}

Vec3 ShownSkin::operator[](VertexPlace place) const
{
    return m_positions[place.mesh][place.vertex].cast<double>();
}

// Möller and Trumbore, "Fast, Minimum Storage Ray/Triangle Intersection", 1997.
std::optional<VertexPlace> ShownSkin::pick(const Vec3& origin, const Vec3& direction) const
{
    std::optional<VertexPlace> picked;
    double nearest = HUGE_VAL;
    for (std::size_t mesh = 0; mesh < m_positions.size(); ++mesh) {
        for (const auto& triangle : m_geometry[mesh]->triangles) {
            const Vec3 corner = (*this)[{mesh, triangle[0]}];
            const Vec3 one = (*this)[{mesh, triangle[1]}] - corner;
            const Vec3 other = (*this)[{mesh, triangle[2]}] - corner;
            const Vec3 across = direction.cross(other);
            const double volume = one.dot(across);
            if (volume == 0)
                continue;
            const Vec3 lift = (origin - corner).cross(one);
            const double u = (origin - corner).dot(across) / volume;
            const double v = direction.dot(lift) / volume;
            const double distance = other.dot(lift) / volume;
            if (const Vec3 shares(1 - u - v, u, v); shares.minCoeff() >= -1e-9 && distance > 0 && distance < nearest) {
                std::size_t heaviest = 0;
                shares.maxCoeff(&heaviest);
                nearest = distance;
                picked = VertexPlace{mesh, triangle.at(heaviest)};
            }
        }
    }
    return picked;
}

std::vector<GrabbedVertex> ShownSkin::grab(std::span<const VertexPlace> picked, double metres) const
{
    std::vector<Vec3f> centres;
    for (const VertexPlace place : picked)
        if (contains(place))
            centres.push_back(m_positions[place.mesh][place.vertex]);
    const PointTree tree(centres);
    std::vector<GrabbedVertex> grabbed;
    for (std::size_t mesh = 0; mesh < m_positions.size(); ++mesh) {
        for (std::uint32_t vertex = 0; vertex < m_positions[mesh].size(); ++vertex) {
            const Vec3f& position = m_positions[mesh][vertex];
            if (const auto centre = tree.nearest(position, static_cast<float>(metres))) {
                const double distance = (position - centres[*centre]).norm();
                grabbed.push_back({{mesh, vertex}, distance > 0 ? 1 - smoothStep(0, metres, distance) : 1});
            }
        }
    }
    return grabbed;
}

} // namespace rigwright
