#include "render/crowd_renderer.hpp"

#include "render/scene_renderer.hpp"

#include <QElapsedTimer>
#include <QOffscreenSurface>
#include <QOpenGLContext>
#include <QOpenGLFramebufferObject>
#include <QOpenGLFunctions>

#include <algorithm>

namespace rigwright {
namespace {

bool drawsInSoftware(QOpenGLContext& context)
{
    const QString name =
        QString::fromLatin1(reinterpret_cast<const char*>(context.functions()->glGetString(GL_RENDERER)));
    return std::ranges::any_of(std::array{"llvmpipe", "softpipe", "SwiftShader", "Software", "Basic Render"},
                               [&](const char* known) { return name.contains(known); });
}

} // namespace

/// The context comes first, so that it is still current as the rest is destroyed.
struct CrowdRenderer::Gl {
    QOpenGLContext context;
    std::optional<SceneRenderer> renderer;
    std::optional<QOpenGLFramebufferObject> target;
    int samples = 0;
    bool software = false;

    void bindTarget(QSize pixels, int wantedSamples)
    {
        if (!target || target->size() != pixels || samples != wantedSamples) {
            QOpenGLFramebufferObjectFormat format;
            format.setAttachment(QOpenGLFramebufferObject::CombinedDepthStencil);
            format.setSamples(samples = wantedSamples);
            target.emplace(pixels, format);
        }
        target->bind();
        context.functions()->glViewport(0, 0, pixels.width(), pixels.height());
    }
};

CrowdRenderer::CrowdRenderer(QOffscreenSurface& surface) : m_gl(std::make_unique<Gl>())
{
    m_gl->context.setFormat(surface.requestedFormat());
    if (!m_gl->context.create() || !m_gl->context.makeCurrent(&surface))
        return;
    m_gl->renderer.emplace();
    m_gl->software = drawsInSoftware(m_gl->context);
}

CrowdRenderer::~CrowdRenderer() = default;

Result<CrowdPicture> CrowdRenderer::draw(const CrowdShot& shot)
{
    if (!m_gl->renderer)
        return refusal("this display gives no second OpenGL context");
    if (const auto& fault = m_gl->renderer->fault())
        return refusal(fault->toStdString());

    QElapsedTimer clock;
    clock.start();
    if (const Status posed = shot.scene->pose(shot.settings, shot.seconds); !posed)
        return failure(posed.error());
    CrowdPicture picture{.field = shot.scene->crowd().field(), .hills = shot.scene->crowd().hills()};
    picture.poseSeconds = static_cast<double>(clock.nsecsElapsed()) / 1e9;

    const ModelPose nobody;
    Scene scene{.character = shot.scene->character(),
                .pose = nobody,
                .backdrop = shot.backdrop,
                .meshDisplay = MeshDisplay::Hidden};
    picture.counts = shot.scene->addTo(scene, shot.camera, shot.mostSkinned);
    m_gl->bindTarget((shot.camera.size() * shot.pixelRatio).toSize(), m_gl->software && shot.hurried ? 0 : 4);
    m_gl->renderer->draw(scene, shot.camera);
    picture.image = m_gl->target->toImage().convertToFormat(QImage::Format_RGB32);
    picture.drawSeconds = static_cast<double>(clock.nsecsElapsed()) / 1e9 - picture.poseSeconds;
    return picture;
}

} // namespace rigwright
