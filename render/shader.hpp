#pragma once

#include <QOpenGLShaderProgram>

namespace rigwright {

class Camera;

/// Builds `program` from these files in resources/shaders; their extensions give their stages.
/// Each may call the functions of lighting.glsl. Returns false, with the driver's words in `program.log()`, on failure.
[[nodiscard]] bool buildProgram(QOpenGLShaderProgram& program, std::initializer_list<QString> files);

/// Binds `program` and sets the uniforms that every shader shares.
void bindWithCamera(QOpenGLShaderProgram& program, const Camera& camera);

} // namespace rigwright
