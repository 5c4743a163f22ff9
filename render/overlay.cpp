#include "render/overlay.hpp"

#include <cmath>

namespace rigwright {
namespace {

Overlay::Vertex makeVertex(const Vec3& position, const Vec3& normal, const QColor& colour)
{
    const auto byte = [](int value) { return static_cast<std::uint8_t>(value); };
    const QRgb rgba = colour.rgba();
    return {position.cast<float>(),
            normal.cast<float>(),
            {byte(qRed(rgba)), byte(qGreen(rgba)), byte(qBlue(rgba)), byte(qAlpha(rgba))}};
}

/// Point `step` of `steps` on the unit circle that starts at `across` and turns about `axis`.
Vec3 around(const Vec3& axis, const Vec3& across, int step, int steps)
{
    const double angle = 2 * std::numbers::pi * step / steps;
    return across * std::cos(angle) + axis.cross(across) * std::sin(angle);
}

/// An octahedron with each face cut in four: round enough for a joint a few pixels wide.
std::vector<std::array<Vec3, 3>> makeUnitSphere()
{
    std::vector<std::array<Vec3, 3>> faces;
    for (unsigned octant = 0; octant < 8; ++octant) {
        const auto axis = [&](unsigned i) { return Vec3(Vec3::Unit(i) * ((octant >> i & 1U) != 0 ? -1 : 1)); };
        const auto between = [&](unsigned i, unsigned j) { return (axis(i) + axis(j)).normalized(); };
        for (unsigned i = 0; i < 3; ++i)
            faces.push_back({axis(i), between(i, (i + 1) % 3), between(i, (i + 2) % 3)});
        faces.push_back({between(0, 1), between(1, 2), between(2, 0)});
    }
    return faces;
}

} // namespace

void Overlay::addLine(const Vec3& from, const Vec3& to, const QColor& colour, float widthPixels)
{
    for (const Vec3& end : {from, to})
        m_lines.push_back(makeVertex(end, Vec3(widthPixels, 0, 0), colour));
}

void Overlay::addCircle(const Vec3& centre, const Vec3& unitNormal, double radius, const QColor& colour,
                        float widthPixels)
{
    constexpr int steps = 48;
    const Vec3 across = unitNormal.unitOrthogonal();
    for (int i = 0; i < steps; ++i)
        addLine(centre + around(unitNormal, across, i, steps) * radius,
                centre + around(unitNormal, across, i + 1, steps) * radius, colour, widthPixels);
}

void Overlay::addPolygon(std::span<const Vec3> corners, const QColor& colour)
{
    for (std::size_t i = 2; i < corners.size(); ++i)
        addTriangle({corners[0], corners[i - 1], corners[i]}, {Vec3::Zero(), Vec3::Zero(), Vec3::Zero()}, colour);
}

void Overlay::addTriangle(const std::array<Vec3, 3>& corners, const std::array<Vec3, 3>& normals, const QColor& colour)
{
    auto& vertices = colour.alpha() == 255 ? m_solid : m_clear;
    for (std::size_t i = 0; i < 3; ++i)
        vertices.push_back(makeVertex(corners[i], normals[i], colour));
}

void Overlay::addFacet(const Vec3& a, const Vec3& b, const Vec3& c, const QColor& colour)
{
    const Vec3 normal = (b - a).cross(c - a).normalized();
    addTriangle({a, b, c}, {normal, normal, normal}, colour);
}

void Overlay::addSphere(const Vec3& centre, double radius, const QColor& colour)
{
    static const auto faces = makeUnitSphere();
    for (const auto& face : faces)
        addTriangle({centre + face[0] * radius, centre + face[1] * radius, centre + face[2] * radius}, face, colour);
}

void Overlay::addBone(const Vec3& from, const Vec3& to, const Vec3& across, double radius, const QColor& colour)
{
    const Vec3 axis = directionOr(to - from, Vec3::UnitY());
    const Vec3 side = directionOr(rejectFrom(across, axis), axis.unitOrthogonal());
    const Vec3 waist = from + (to - from) * 0.18;
    for (int i = 0; i < 4; ++i) {
        const Vec3 a = waist + around(axis, side, 2 * i + 1, 8) * radius;
        const Vec3 b = waist + around(axis, side, 2 * i + 3, 8) * radius;
        addFacet(from, b, a, colour);
        addFacet(to, a, b, colour);
    }
}

void Overlay::addArrow(const Vec3& from, const Vec3& to, const QColor& colour, float widthPixels)
{
    constexpr int sides = 10;
    const Vec3 axis = directionOr(to - from, Vec3::UnitY());
    const Vec3 neck = to - (to - from) * 0.2;
    const double radius = (to - from).norm() * 0.06;
    addLine(from, neck, colour, widthPixels);
    for (int i = 0; i < sides; ++i) {
        const Vec3 a = neck + around(axis, axis.unitOrthogonal(), i, sides) * radius;
        const Vec3 b = neck + around(axis, axis.unitOrthogonal(), i + 1, sides) * radius;
        addPolygon(std::array{a, b, to, neck, a}, colour);
    }
}

} // namespace rigwright
