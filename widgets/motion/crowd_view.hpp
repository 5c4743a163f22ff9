#pragma once

#include "render/crowd_renderer.hpp"

#include <QElapsedTimer>
#include <QThread>
#include <QWidget>

namespace rigwright {

class Stage;

/// Takes the 3D view's place while a crowd is on show. Pictures are made on another thread, one at a time, and this
/// only shows the latest. The crowd's clock follows the stage: it plays, pauses and scrubs with it.
class CrowdView : public QWidget {
    Q_OBJECT

public:
    CrowdView(Stage& stage, QWidget* parent);
    ~CrowdView() override;

    void showCrowd(std::shared_ptr<CrowdScene> scene);
    /// In place of a crowd.
    void showNotice(const QString& text);
    void setSettings(const CrowdSettings& settings, std::size_t mostSkinned);
    enum class Framing { Near, EyeLevel, All, User };
    void setFraming(Framing framing);

    /// The latest; its image is null while there is none.
    [[nodiscard]] const CrowdPicture& picture() const { return m_picture; }

signals:
    void drawn();

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void showEvent(QShowEvent* event) override;
    void changeEvent(QEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    void followStage();
    void frame();
    void requestPicture();
    void takePicture(Result<CrowdPicture> picture);

    Stage& m_stage;
    CrowdShot m_shot;
    CrowdPicture m_picture;
    QString m_notice;
    Framing m_framing = Framing::Near;
    std::optional<QPointF> m_dragged;
    std::optional<ClipTime> m_moment;
    bool m_wasPlaying = false;
    QElapsedTimer m_sinceTick;
    bool m_drawing = false;
    bool m_outdated = false;

    QThread m_thread;
    QObject m_worker; ///< Lives on that thread, which alone touches the renderer.
    std::unique_ptr<QOffscreenSurface> m_surface;
    std::unique_ptr<CrowdRenderer> m_renderer;
};

} // namespace rigwright
