#include "core/sketch/sleeve.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace rigwright::sketch {
namespace {

constexpr std::uint32_t sleeveSides = 16;
constexpr int ringsPerStation = 6;
constexpr int ringsPerCap = 4;
constexpr int easingPasses = 2;

struct Ring {
    Vec3 centre;
    Vec2 girth;
    std::map<BoneIndex, double> weights;
    Vec3 along = Vec3::UnitZ();
    Vec3 across = Vec3::UnitX();
};

std::vector<Ring> ringsThrough(std::span<const Station> stations)
{
    std::vector<Ring> rings;
    for (std::size_t i = 0; i + 1 < stations.size(); ++i) {
        const Station& from = stations[i];
        const Station& to = stations[i + 1];
        for (int step = 0; step < ringsPerStation; ++step) {
            const double share = static_cast<double>(step) / ringsPerStation;
            Ring ring{from.centre + (to.centre - from.centre) * share, from.girth + (to.girth - from.girth) * share};
            ring.weights[from.bone] += 0.5;
            ring.weights[step == 0 && i > 0 ? stations[i - 1].bone : from.bone] += 0.5;
            rings.push_back(std::move(ring));
        }
    }
    rings.push_back({stations.back().centre, stations.back().girth, rings.back().weights});
    return rings;
}

/// Each ring moves halfway to the mean of its neighbours. The ends stay.
std::vector<Ring> eased(const std::vector<Ring>& rings)
{
    std::vector<Ring> result = rings;
    for (std::size_t i = 1; i + 1 < rings.size(); ++i) {
        result[i] = {Vec3::Zero(), Vec2::Zero()};
        for (const std::size_t source : {i - 1, i, i, i + 1}) {
            result[i].centre += rings[source].centre / 4;
            result[i].girth += rings[source].girth / 4;
            for (const auto& [bone, weight] : rings[source].weights)
                result[i].weights[bone] += weight / 4;
        }
    }
    return result;
}

/// Each ring takes its `across` from the one before, so the tube does not twist.
void orient(std::vector<Ring>& rings, Vec3 across)
{
    Vec3 along = Vec3::UnitY();
    for (std::size_t i = 0; i < rings.size(); ++i) {
        along = directionOr(rings[std::min(i + 1, rings.size() - 1)].centre - rings[i == 0 ? 0 : i - 1].centre, along);
        across = directionOr(rejectFrom(across, along), along.unitOrthogonal());
        rings[i].along = along;
        rings[i].across = across;
    }
}

/// From the end outward. The last has no girth.
std::vector<Ring> capOn(const Ring& end, double outward)
{
    std::vector<Ring> cap(ringsPerCap, end);
    for (int step = 1; Ring & ring : cap) {
        const double angle = std::numbers::pi / 2 * step / ringsPerCap;
        ring.centre += end.along * (outward * end.girth.minCoeff() * std::sin(angle));
        ring.girth *= step++ == ringsPerCap ? 0 : std::cos(angle);
    }
    return cap;
}

void addVertex(Geometry& geometry, const Ring& ring, double angle)
{
    const Vec3 offset = ring.across * (ring.girth.x() * std::cos(angle)) +
                        ring.along.cross(ring.across) * (ring.girth.y() * std::sin(angle));
    geometry.positions.emplace_back((ring.centre + offset).cast<float>());
    geometry.normals.emplace_back(Vec3f::Zero());

    std::vector<Influence> influences;
    influences.reserve(geometry.influencesPerVertex);
    for (const auto& [bone, weight] : ring.weights) // Easing reaches only the next station, so there are three at most.
        influences.push_back({static_cast<std::uint32_t>(bone), static_cast<float>(weight)});
    std::ranges::sort(influences, std::greater(), &Influence::weight);
    influences.resize(geometry.influencesPerVertex);
    std::ranges::copy(influences, std::back_inserter(geometry.influences));
}

void addTriangle(Geometry& geometry, const std::array<std::uint32_t, 3>& corners)
{
    const auto [a, b, c] = corners;
    if (a == b || b == c || a == c)
        return;
    geometry.triangles.push_back(corners);
    const auto& at = geometry.positions;
    const Vec3f normal = (at[b] - at[a]).cross(at[c] - at[a]);
    for (const std::uint32_t corner : corners)
        geometry.normals[corner] += normal;
}

} // namespace

void addSleeve(Geometry& geometry, std::span<const Station> stations, const Vec3& across)
{
    std::vector<Ring> body = ringsThrough(stations);
    for (int pass = 0; pass < easingPasses; ++pass)
        body = eased(body);
    orient(body, across);
    std::vector<Ring> rings = capOn(body.front(), -1);
    std::ranges::reverse(rings);
    std::ranges::copy(body, std::back_inserter(rings));
    std::ranges::copy(capOn(body.back(), 1), std::back_inserter(rings));

    const auto first = static_cast<std::uint32_t>(geometry.positions.size());
    const auto last = static_cast<std::uint32_t>(rings.size() - 1);
    for (std::uint32_t ring = 0; ring <= last; ++ring)
        for (std::uint32_t side = 0; side < (ring == 0 || ring == last ? 1 : sleeveSides); ++side)
            addVertex(geometry, rings[ring], 2 * std::numbers::pi * side / sleeveSides);

    const auto vertexAt = [&](std::uint32_t ring, std::uint32_t side) {
        return ring == 0 ? first : first + 1 + (ring - 1) * sleeveSides + (ring == last ? 0 : side % sleeveSides);
    };
    for (std::uint32_t ring = 0; ring < last; ++ring) {
        for (std::uint32_t side = 0; side < sleeveSides; ++side) {
            addTriangle(geometry, {vertexAt(ring, side), vertexAt(ring, side + 1), vertexAt(ring + 1, side + 1)});
            addTriangle(geometry, {vertexAt(ring, side), vertexAt(ring + 1, side + 1), vertexAt(ring + 1, side)});
        }
    }
    for (Vec3f& normal : std::span(geometry.normals).subspan(first))
        normal = normal.norm() > 0 ? normal.normalized() : Vec3f(Vec3f::UnitY());
}

} // namespace rigwright::sketch
