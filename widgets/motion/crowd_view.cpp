#include "widgets/motion/crowd_view.hpp"

#include "render/crowd_camera.hpp"
#include "render/scene_renderer.hpp"
#include "widgets/common/text.hpp"
#include "widgets/common/theme.hpp"
#include "widgets/document/stage.hpp"

#include <QMouseEvent>
#include <QOffscreenSurface>
#include <QPainter>

#include <cmath>

namespace rigwright {

CrowdView::CrowdView(Stage& stage, QWidget* parent) : QWidget(parent), m_stage(stage)
{
    setObjectName("crowdView");
    setAttribute(Qt::WA_OpaquePaintEvent);
    setMinimumSize(200, 160);
    m_worker.moveToThread(&m_thread);
    m_sinceTick.start();
    connect(&stage, &Stage::changed, this, &CrowdView::followStage);
}

CrowdView::~CrowdView()
{
    if (!m_thread.isRunning())
        return;
    QMetaObject::invokeMethod(&m_worker, [this] {
        m_renderer.reset();
        m_thread.quit();
    });
    m_thread.wait();
}

void CrowdView::showCrowd(std::shared_ptr<CrowdScene> scene)
{
    if (!canRenderScenes()) {
        showNotice(tr("A crowd needs OpenGL 3.3, which this display does not offer."));
        return;
    }
    m_shot.scene = std::move(scene);
    frame();
}

void CrowdView::showNotice(const QString& text)
{
    m_shot.scene.reset();
    m_picture = {};
    m_notice = text;
    update();
    emit drawn();
}

void CrowdView::setSettings(const CrowdSettings& settings, std::size_t mostSkinned)
{
    m_shot.settings = settings;
    m_shot.mostSkinned = mostSkinned;
    requestPicture();
}

void CrowdView::setFraming(Framing framing)
{
    m_framing = framing;
    frame();
}

void CrowdView::frame()
{
    Camera& camera = m_shot.camera;
    camera.resize(size());
    if (const auto& [ground, front, watcher] = m_picture.field;
        m_shot.scene && m_framing != Framing::User && !ground.isEmpty()) {
        const double one = m_shot.scene->size();
        const Vec3 margin(one / 2, 0, one / 2);
        const Vec3 ahead = directionOr(front - watcher, -Vec3::UnitZ());
        camera.setView(StandardView::Perspective);
        camera.orbit({0, 40.0});
        // The whole field comes first in any case, since that sets how far the camera sees.
        camera.frame({ground.min() - margin, ground.max() + margin + Vec3(0, one, 0)});
        const Vec3 eyes(0, m_shot.scene->eyeHeight() + groundHeight(m_picture.hills, watcher.x(), watcher.z()), 0);
        if (m_framing == Framing::EyeLevel)
            camera.look(front - 3 * one * ahead + eyes, front + 2 * one * ahead + 0.85 * eyes);
        else if (m_framing == Framing::Near && ground.diagonal().norm() > 7 * one)
            camera.look(front - 5 * one * ahead + Vec3(0, 2.5 * one, 0) + eyes, front + 2 * one * ahead + eyes / 2);
    }
    requestPicture();
}

void CrowdView::followStage()
{
    const std::optional<ClipTime> before = std::exchange(m_moment, m_stage.moment());
    const double elapsed = static_cast<double>(m_sinceTick.restart()) / 1000;
    const bool wasPlaying = std::exchange(m_wasPlaying, m_stage.isPlaying());
    if (!isVisible() || (before == m_moment && wasPlaying == m_wasPlaying))
        return;
    // The clip starts again where the crowd walks on.
    if (wasPlaying && m_wasPlaying)
        m_shot.seconds += elapsed * m_stage.playback().speed;
    else if (before && m_moment && !wasPlaying && !m_wasPlaying)
        m_shot.seconds = std::max(m_shot.seconds + m_moment->seconds - before->seconds, 0.0);
    requestPicture();
}

void CrowdView::requestPicture()
{
    m_outdated = true;
    if (m_shot.scene)
        keepAboveGround(m_shot.camera, m_picture.hills, 0.15 * m_shot.scene->size());
    if (m_drawing || !m_shot.scene || !isVisible())
        return;
    if (!m_surface) {
        m_surface = std::make_unique<QOffscreenSurface>();
        m_surface->setFormat(sceneSurfaceFormat());
        m_surface->create();
        m_thread.start(QThread::LowPriority);
    }
    m_outdated = false;
    m_drawing = true;
    m_shot.pixelRatio = devicePixelRatio();
    m_shot.backdrop = themeBackdrop();
    m_shot.hurried = m_stage.isPlaying() || m_dragged;
    QMetaObject::invokeMethod(&m_worker, [this, shot = m_shot] {
        if (!m_renderer)
            m_renderer = std::make_unique<CrowdRenderer>(*m_surface);
        Result<CrowdPicture> picture;
        try {
            picture = m_renderer->draw(shot);
        } catch (const std::bad_alloc&) {
            picture = refusal("there is not enough memory");
        }
        QMetaObject::invokeMethod(this, [this, picture] { takePicture(picture); });
    });
}

void CrowdView::takePicture(Result<CrowdPicture> picture)
{
    m_drawing = false;
    if (!m_shot.scene)
        return;
    if (!picture) {
        showNotice(tr("The crowd cannot be drawn. %1").arg(sentence(picture.error())));
        return;
    }
    const bool resized = picture->field != m_picture.field && m_framing != Framing::User;
    if (resized)
        picture->image = m_picture.image;                         // It was framed for another field.
    m_outdated = m_outdated || picture->hills != m_picture.hills; // They may have risen over the camera.
    m_picture = std::move(*picture);
    update();
    emit drawn();
    if (resized)
        frame();
    else if (m_outdated)
        requestPicture();
}

void CrowdView::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    if (!m_picture.image.isNull()) {
        painter.drawImage(rect(), m_picture.image);
        return;
    }
    painter.fillRect(rect(), themeBackdrop().bottom);
    painter.setPen(palette().mid().color());
    painter.drawText(rect().adjusted(24, 0, -24, 0), Qt::AlignCenter | Qt::TextWordWrap, m_notice);
}

void CrowdView::resizeEvent(QResizeEvent*)
{
    frame();
}

void CrowdView::showEvent(QShowEvent*)
{
    m_sinceTick.start();
    frame();
}

void CrowdView::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange)
        requestPicture();
    QWidget::changeEvent(event);
}

void CrowdView::mousePressEvent(QMouseEvent* event)
{
    m_dragged = event->position();
}

void CrowdView::mouseMoveEvent(QMouseEvent* event)
{
    if (!m_dragged)
        return;
    const QPointF pixels = event->position() - *std::exchange(m_dragged, event->position());
    if (event->buttons().testFlag(Qt::LeftButton))
        m_shot.camera.orbit(pixels);
    else if (event->buttons().testFlag(Qt::MiddleButton))
        m_shot.camera.pan(pixels);
    else
        m_shot.camera.dolly(std::exp(-(pixels.x() + pixels.y()) / 200));
    m_framing = Framing::User;
    requestPicture();
}

void CrowdView::mouseReleaseEvent(QMouseEvent*)
{
    m_dragged.reset();
    requestPicture();
}

void CrowdView::wheelEvent(QWheelEvent* event)
{
    m_shot.camera.dolly(std::exp(-event->angleDelta().y() / 800.0));
    m_framing = Framing::User;
    requestPicture();
}

} // namespace rigwright
