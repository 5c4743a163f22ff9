#include "render/terrain_pass.hpp"

#include "core/retarget/ground.hpp"
#include "render/camera.hpp"
#include "render/scene_canvas.hpp"
#include "render/shader.hpp"

#include <QOpenGLBuffer>
#include <QOpenGLFunctions_3_3_Core>
#include <QOpenGLVertexArrayObject>

#include <algorithm>
#include <cmath>

namespace rigwright {
namespace {

constexpr double cellsPerWavelength = 28;
constexpr double mostCellsToEdge = 160;

/// A square of cells on a lattice that is fixed to the ground, so that it does not swim as it follows the camera.
struct TerrainPatch {
    Hills hills;
    double cell = 0;
    int cellsToEdge = 0;
    std::array<double, 2> centreCell{};
    bool operator==(const TerrainPatch&) const = default;
};

class TerrainPass : private QOpenGLFunctions_3_3_Core {
public:
    TerrainPass()
    {
        m_usable = initializeOpenGLFunctions() && buildProgram(m_program, {"terrain.vert", "terrain.frag"});
        m_vertices.create();
        m_triangles.create();
    }

    void draw(const SceneCanvas& canvas, const Hills& hills, double radius, const Vec3& centre)
    {
        if (!m_usable)
            return;
        const double wanted = hills.height > 0 ? radius / hills.wavelength * cellsPerWavelength : 1;
        const double cells = std::clamp(std::ceil(wanted), 8.0, mostCellsToEdge);
        const double cell = radius / cells;
        const TerrainPatch patch{
            hills, cell, static_cast<int>(cells) + 1, {std::round(centre.x() / cell), std::round(centre.z() / cell)}};
        const QOpenGLVertexArrayObject::Binder bound(&m_layout);
        bindWithCamera(m_program, canvas.camera());
        if (std::exchange(m_patch, patch) != patch)
            upload();
        m_program.setUniformValue("centre", static_cast<float>(centre.x()), static_cast<float>(centre.z()));
        m_program.setUniformValue("radius", static_cast<float>(radius));
        m_program.setUniformValue("cellMetres", static_cast<float>(canvas.scene().size / 2));
        m_program.setUniformValue("groundColour", canvas.scene().backdrop.ground);
        glDrawElements(GL_TRIANGLES, m_indexCount, GL_UNSIGNED_INT, nullptr);
    }

private:
    void upload()
    {
        const auto side = static_cast<std::uint32_t>(2 * m_patch.cellsToEdge + 1);
        std::vector<Vec3f> vertices;
        std::vector<std::uint32_t> indices;
        for (std::uint32_t i = 0; i < side * side; ++i) {
            const std::uint32_t row = i / side;
            const double x = (m_patch.centreCell[0] - m_patch.cellsToEdge + i % side) * m_patch.cell;
            const double z = (m_patch.centreCell[1] - m_patch.cellsToEdge + row) * m_patch.cell;
            vertices.emplace_back(Vec3(x, groundHeight(m_patch.hills, x, z), z).cast<float>());
            vertices.emplace_back(groundNormal(m_patch.hills, x, z).cast<float>());
            if (i % side + 1 < side && row + 1 < side)
                indices.insert(indices.end(), {i, i + side, i + 1, i + 1, i + side, i + side + 1});
        }
        m_vertices.bind();
        m_vertices.allocate(vertices.data(), static_cast<int>(std::span(vertices).size_bytes()));
        m_triangles.bind();
        m_triangles.allocate(indices.data(), static_cast<int>(std::span(indices).size_bytes()));
        m_indexCount = static_cast<GLsizei>(indices.size());
        constexpr int bytes = sizeof(Vec3f);
        for (const int attribute : {0, 1}) {
            m_program.setAttributeBuffer(attribute, GL_FLOAT, attribute * bytes, 3, 2 * bytes);
            m_program.enableAttributeArray(attribute);
        }
    }

    QOpenGLShaderProgram m_program;
    QOpenGLVertexArrayObject m_layout;
    QOpenGLBuffer m_vertices;
    QOpenGLBuffer m_triangles{QOpenGLBuffer::IndexBuffer};
    TerrainPatch m_patch;
    GLsizei m_indexCount = 0;
    bool m_usable = false;
};

} // namespace

SceneLayer terrainLayer(const Hills& hills, double radius, const std::optional<Vec3>& centre)
{
    return [=](SceneCanvas& canvas) {
        canvas.pass<TerrainPass>().draw(canvas, hills, radius, centre.value_or(canvas.camera().target()));
    };
}

} // namespace rigwright
