#include "widgets/viewport/gl_canvas.hpp"

#include "render/scene_renderer.hpp"

#include <QOpenGLContext>

namespace rigwright {

GlCanvas::GlCanvas(QWidget& window) : QOpenGLWidget(&window)
{
    setFormat(sceneSurfaceFormat());
    setAttribute(Qt::WA_TransparentForMouseEvents);
    hide();
}

GlCanvas::~GlCanvas()
{
    releaseRenderer();
}

void GlCanvas::lendTo(QWidget& host, Painter painter)
{
    m_painter = std::move(painter);
    setParent(&host);
    setGeometry(host.rect());
    show();
    update();
}

void GlCanvas::takeBack()
{
    m_painter = nullptr;
    setParent(window());
}

void GlCanvas::initializeGL()
{
    m_renderer = std::make_unique<SceneRenderer>();
    connect(context(), &QOpenGLContext::aboutToBeDestroyed, this, &GlCanvas::releaseRenderer);
}

void GlCanvas::paintGL()
{
    if (m_painter)
        m_painter(*m_renderer, *this);
}

void GlCanvas::releaseRenderer()
{
    if (!m_renderer)
        return;
    context()->disconnect(this);
    makeCurrent();
    m_renderer.reset();
    doneCurrent();
}

} // namespace rigwright
