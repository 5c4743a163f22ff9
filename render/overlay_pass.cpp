#include "render/overlay_pass.hpp"

#include "render/camera.hpp"
#include "render/shader.hpp"

namespace rigwright {

std::optional<QString> OverlayPass::initialize()
{
    initializeOpenGLFunctions();
    if (!buildProgram(m_triangles, {"overlay.vert", "overlay.frag"}))
        return m_triangles.log();
    if (!buildProgram(m_lines, {"overlay.vert", "line.geom", "line.frag"}))
        return m_lines.log();

    const QOpenGLVertexArrayObject::Binder bound(&m_layout);
    m_buffer.create();
    m_buffer.setUsagePattern(QOpenGLBuffer::StreamDraw);
    m_buffer.bind();
    constexpr int stride = sizeof(Overlay::Vertex);
    m_triangles.setAttributeBuffer(0, GL_FLOAT, 0, 3, stride);
    m_triangles.setAttributeBuffer(1, GL_FLOAT, sizeof(Vec3f), 3, stride);
    m_triangles.setAttributeBuffer(2, GL_UNSIGNED_BYTE, 2 * sizeof(Vec3f), 4, stride);
    for (int attribute = 0; attribute < 3; ++attribute)
        m_triangles.enableAttributeArray(attribute);
    return std::nullopt;
}

void OverlayPass::draw(const Overlay& overlay, const Camera& camera)
{
    const QOpenGLVertexArrayObject::Binder bound(&m_layout);
    m_buffer.bind();
    bindWithCamera(m_triangles, camera);
    drawVertices(overlay.solidTriangles(), GL_TRIANGLES);
    glDepthMask(GL_FALSE);
    drawVertices(overlay.clearTriangles(), GL_TRIANGLES);
    bindWithCamera(m_lines, camera);
    m_lines.setUniformValue("viewportPixels", camera.size());
    drawVertices(overlay.lines(), GL_LINES);
    glDepthMask(GL_TRUE);
}

void OverlayPass::drawVertices(std::span<const Overlay::Vertex> vertices, GLenum primitive)
{
    if (vertices.empty())
        return;
    m_buffer.allocate(vertices.data(), static_cast<int>(vertices.size_bytes()));
    glDrawArrays(primitive, 0, static_cast<GLsizei>(vertices.size()));
}

} // namespace rigwright
