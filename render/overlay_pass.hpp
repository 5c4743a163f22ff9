#pragma once

#include "render/overlay.hpp"

#include <QOpenGLBuffer>
#include <QOpenGLExtraFunctions>
#include <QOpenGLShaderProgram>
#include <QOpenGLVertexArrayObject>

namespace rigwright {

class Camera;

/// Draws an `Overlay`. Its context must be current for the whole of its life.
class OverlayPass : private QOpenGLExtraFunctions {
public:
    /// Returns the driver's complaint, or nothing on success.
    [[nodiscard]] std::optional<QString> initialize();
    void draw(const Overlay& overlay, const Camera& camera);

private:
    void drawVertices(std::span<const Overlay::Vertex> vertices, GLenum primitive);

    QOpenGLShaderProgram m_triangles;
    QOpenGLShaderProgram m_lines;
    QOpenGLVertexArrayObject m_layout;
    QOpenGLBuffer m_buffer;
};

} // namespace rigwright
