#include "render/shader.hpp"

#include "render/camera.hpp"

#include <QFile>

#include <algorithm>

namespace rigwright {
namespace {

QByteArray sourceOf(const QString& file)
{
    QFile resource(":/shaders/" + file);
    return resource.open(QIODevice::ReadOnly) ? resource.readAll() : QByteArray();
}

QOpenGLShader::ShaderType stageOf(const QString& file)
{
    if (file.endsWith(".vert"))
        return QOpenGLShader::Vertex;
    return file.endsWith(".geom") ? QOpenGLShader::Geometry : QOpenGLShader::Fragment;
}

} // namespace

bool buildProgram(QOpenGLShaderProgram& program, std::initializer_list<QString> files)
{
    const QByteArray preamble = "#version 330 core\n" + sourceOf("lighting.glsl");
    const auto compiles = [&](const QString& file) {
        return program.addShaderFromSourceCode(stageOf(file), preamble + sourceOf(file));
    };
    return std::ranges::all_of(files, compiles) && program.link();
}

void bindWithCamera(QOpenGLShaderProgram& program, const Camera& camera)
{
    program.bind();
    program.setUniformValue("clipFromCharacter", camera.clipFromCharacter());
    // Eigen stores columns and Qt reads rows, which makes this the inverse of the camera's axes.
    const Eigen::Matrix3f axes = camera.axes().cast<float>();
    program.setUniformValue("viewFromCharacter", QMatrix3x3(axes.data()));
}

} // namespace rigwright
