#include "core/constraints/actions.hpp"
#include "core/skin/skinning.hpp"

#include <cmath>

namespace rigwright::constrain {
namespace {

struct Crossing {
    double distance = 0; ///< From the line's origin; negative behind it.
    Vec3 weights;        ///< Of the triangle's corners.
};

/// Möller and Trumbore's test, with a margin so that no line slips between two triangles.
std::optional<Crossing> crossTriangle(const Vec3& origin, const Vec3& direction, const std::array<Vec3, 3>& corners)
{
    constexpr double margin = 1e-9;
    const Vec3 first = corners[1] - corners[0];
    const Vec3 second = corners[2] - corners[0];
    const Vec3 across = direction.cross(second);
    const double determinant = first.dot(across);
    if (!std::isnormal(determinant))
        return std::nullopt;
    const Vec3 from = origin - corners[0];
    const Vec3 up = from.cross(first);
    const double u = from.dot(across) / determinant;
    const double v = direction.dot(up) / determinant;
    if (u < -margin || v < -margin || u + v > 1 + margin)
        return std::nullopt;
    return Crossing{second.dot(up) / determinant, {1 - u - v, u, v}};
}

struct SurfacePoint {
    double distance = 0;
    Vec3 normal;

    /// The first that the line meets, or failing that the nearest behind it.
    [[nodiscard]] std::pair<bool, double> rank() const { return {distance < -1e-6, std::abs(distance)}; }
};

Vec3 skinnedNormal(const Geometry& geometry, std::span<const Affine> matrices, std::size_t vertex)
{
    Vec3 normal = Vec3::Zero();
    for (const Influence& influence : geometry.influencesOf(vertex))
        if (influence.weight > 0)
            normal +=
                (safeInverse(matrices[influence.joint]).linear().transpose() * geometry.normals[vertex].cast<double>())
                    .normalized() *
                influence.weight;
    return normal;
}

void meetMesh(const Mesh& mesh, Puppet& puppet, const Vec3& origin, const Vec3& direction,
              std::optional<SurfacePoint>& best)
{
    const Geometry& geometry = *mesh.geometry;
    const Affine fromSource = characterFromSource(puppet.rigging().character().space);
    const std::vector<Affine> matrices = skinningMatrices(mesh, puppet.pose().bones, fromSource);
    const std::vector<Vec3> positions = skinnedPositions(mesh, puppet.pose().bones, fromSource);
    for (const auto& triangle : geometry.triangles) {
        const std::array corners{positions[triangle[0]], positions[triangle[1]], positions[triangle[2]]};
        const auto crossing = crossTriangle(origin, direction, corners);
        if (!crossing)
            continue;
        // The shading normal, so that the bone does not jump at each edge.
        Vec3 normal = Vec3::Zero();
        for (int corner = 0; corner < 3 && !geometry.normals.empty(); ++corner)
            normal += skinnedNormal(geometry, matrices, triangle.at(corner)) * crossing->weights[corner];
        const SurfacePoint point{
            crossing->distance,
            directionOr(normal, (corners[1] - corners[0]).cross(corners[2] - corners[0]).normalized())};
        if (!best || point.rank() < best->rank())
            best = point;
    }
}

} // namespace

void sitOnSurface(const Binding& binding, Run& run)
{
    const Vec3 origin = run.puppet.position(binding.second.value_or(binding.subject));
    const Vec3 direction = directionOr(run.puppet.position(*binding.target) - origin, Vec3::Zero());
    std::optional<SurfacePoint> best;
    for (const Mesh& mesh : run.puppet.rigging().character().meshes)
        if (mesh.name == binding.constraint->mesh)
            meetMesh(mesh, run.puppet, origin, direction, best);
    if (!best)
        return;
    const Vec3 position = origin + direction * best->distance;
    const Quat rotation = aimedAlong(binding, run, best->normal);
    run.trace.points = {origin, position};
    pull(binding, run, {position, rotation, rotation});
}

} // namespace rigwright::constrain
