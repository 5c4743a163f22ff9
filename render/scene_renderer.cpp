#include "render/scene_renderer.hpp"

#include "render/camera.hpp"
#include "render/mesh_pass.hpp"
#include "render/overlay_pass.hpp"
#include "render/scene_canvas.hpp"
#include "render/shader.hpp"

#include <QOpenGLContext>

#include <cmath>

namespace rigwright {

QSurfaceFormat sceneSurfaceFormat()
{
    QSurfaceFormat format;
    format.setVersion(3, 3);
    format.setProfile(QSurfaceFormat::CoreProfile);
    format.setDepthBufferSize(24);
    format.setStencilBufferSize(8);
    format.setSamples(4);
    return format;
}

bool canRenderScenes()
{
    static const bool can = [] {
        QOpenGLContext context;
        context.setFormat(sceneSurfaceFormat());
        return context.create() && !context.isOpenGLES() && context.format().version() >= qMakePair(3, 3);
    }();
    return can;
}

struct SceneRenderer::Passes {
    QOpenGLExtraFunctions gl{QOpenGLContext::currentContext()};
    MeshPass meshes;
    OverlayPass overlays;
    SceneCanvas::Passes ofLayers;
    QOpenGLShaderProgram backdrop;
    QOpenGLShaderProgram ground;
    QOpenGLVertexArrayObject noAttributes; ///< The core profile draws nothing without one.

    void drawQuad()
    {
        const QOpenGLVertexArrayObject::Binder bound(&noAttributes);
        gl.glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    }
};

SceneRenderer::SceneRenderer() : m_passes(std::make_unique<Passes>()), m_fault(m_passes->meshes.initialize())
{
    if (!m_fault)
        m_fault = m_passes->overlays.initialize();
    if (!m_fault && !buildProgram(m_passes->backdrop, {"backdrop.vert", "backdrop.frag"}))
        m_fault = m_passes->backdrop.log();
    if (!m_fault && !buildProgram(m_passes->ground, {"ground.vert", "ground.frag"}))
        m_fault = m_passes->ground.log();
}

SceneRenderer::~SceneRenderer() = default;

void SceneRenderer::draw(const Scene& scene, const Camera& camera)
{
    if (m_fault)
        return;
    QOpenGLExtraFunctions& gl = m_passes->gl;
    gl.glDisable(GL_SCISSOR_TEST);
    gl.glDisable(GL_STENCIL_TEST);
    gl.glDisable(GL_DEPTH_TEST);
    gl.glDepthMask(GL_TRUE);
    gl.glStencilMask(0xFF);
    gl.glClearColor(0, 0, 0, 1);
    gl.glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
    gl.glEnable(GL_BLEND);
    gl.glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE); // The window stays opaque.

    MeshPass& meshes = m_passes->meshes;
    const SceneFigure character{.character = scene.character,
                                .pose = scene.pose,
                                .blendShapeWeights = scene.blendShapeWeights,
                                .hiddenMeshes = scene.hiddenMeshes,
                                .paint = scene.paint,
                                .display = scene.meshDisplay};
    meshes.beginFrame();
    drawBackdrop(scene);
    if (scene.showGround) {
        drawGround(scene, camera);
        meshes.drawShadow(character, camera);
        for (const SceneFigure& figure : scene.figures)
            meshes.drawShadow(figure, camera);
    }

    gl.glEnable(GL_DEPTH_TEST);
    gl.glDepthFunc(GL_LEQUAL);
    if (scene.showGround) {
        // Depth alone, so that feet which sink are seen to.
        gl.glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
        if (camera.axes().col(2).y() > 0)
            drawGround(scene, camera);
        gl.glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    }
    SceneCanvas canvas(scene, camera, m_passes->ofLayers);
    for (const SceneLayer& layer : scene.layers)
        layer(canvas);
    const bool opaqueSkin = scene.meshDisplay == MeshDisplay::Solid;
    if (!opaqueSkin)
        m_passes->overlays.draw(scene.inScene, camera);
    for (const SceneFigure& figure : scene.figures)
        meshes.draw(figure, camera, scene.backdrop.ink);
    meshes.draw(character, camera, scene.backdrop.ink);
    if (opaqueSkin)
        m_passes->overlays.draw(scene.inScene, camera);
    gl.glClear(GL_DEPTH_BUFFER_BIT);
    m_passes->overlays.draw(scene.onTop, camera);
    gl.glDisable(GL_DEPTH_TEST);
    m_passes->overlays.draw(scene.handles, camera);
}

void SceneRenderer::drawBackdrop(const Scene& scene)
{
    m_passes->backdrop.bind();
    m_passes->backdrop.setUniformValue("top", scene.backdrop.top);
    m_passes->backdrop.setUniformValue("bottom", scene.backdrop.bottom);
    m_passes->drawQuad();
}

void SceneRenderer::drawGround(const Scene& scene, const Camera& camera)
{
    QOpenGLShaderProgram& program = m_passes->ground;
    bindWithCamera(program, camera);
    const Vec3f centre = camera.target().cast<float>();
    program.setUniformValue("centre", centre.x(), centre.z());
    program.setUniformValue("radius", static_cast<float>(2.5 * scene.size));
    program.setUniformValue("cellMetres", static_cast<float>(std::pow(10, std::round(std::log10(scene.size / 12)))));
    program.setUniformValue("groundColour", scene.backdrop.ground);
    program.setUniformValue("ink", scene.backdrop.ink);
    m_passes->drawQuad();
}

} // namespace rigwright
