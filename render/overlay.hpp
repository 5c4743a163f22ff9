#pragma once

#include "core/math/vector.hpp"

#include <QColor>

#include <array>
#include <span>
#include <vector>

namespace rigwright {

/// Plain coloured shapes in character space, gathered afresh for each frame: bones, planes, handles.
class Overlay {
public:
    struct Vertex {
        Vec3f position;
        Vec3f normal; ///< Zero for what is not lit. A line keeps its width in pixels in X.
        std::array<std::uint8_t, 4> rgba;
    };

    void addLine(const Vec3& from, const Vec3& to, const QColor& colour, float widthPixels = 1.5F);
    void addCircle(const Vec3& centre, const Vec3& unitNormal, double radius, const QColor& colour,
                   float widthPixels = 1.5F);
    /// Unlit, and see-through if the colour is. The corners go round a convex shape, or a fan about the first.
    void addPolygon(std::span<const Vec3> corners, const QColor& colour);
    /// Lit. Normals need not be of unit length.
    void addTriangle(const std::array<Vec3, 3>& corners, const std::array<Vec3, 3>& normals, const QColor& colour);
    void addSphere(const Vec3& centre, double radius, const QColor& colour);
    /// The rigger's octahedron, widest near `from`. `across` turns it about its length.
    void addBone(const Vec3& from, const Vec3& to, const Vec3& across, double radius, const QColor& colour);
    void addArrow(const Vec3& from, const Vec3& to, const QColor& colour, float widthPixels = 2);

    [[nodiscard]] std::span<const Vertex> solidTriangles() const { return m_solid; }
    [[nodiscard]] std::span<const Vertex> clearTriangles() const { return m_clear; }
    [[nodiscard]] std::span<const Vertex> lines() const { return m_lines; }

private:
    void addFacet(const Vec3& a, const Vec3& b, const Vec3& c, const QColor& colour);

    std::vector<Vertex> m_solid;
    std::vector<Vertex> m_clear;
    std::vector<Vertex> m_lines;
};

} // namespace rigwright
