#pragma once

#include <QOpenGLWidget>

#include <functional>

namespace rigwright {

class SceneRenderer;

/// A window's one OpenGL surface, which lies over whichever tab's view is showing. A context for each tab would cost
/// it the driver's memory and the compiling of every shader.
class GlCanvas : public QOpenGLWidget {
    Q_OBJECT

public:
    using Painter = std::function<void(SceneRenderer&, GlCanvas&)>;

    explicit GlCanvas(QWidget& window);
    ~GlCanvas() override;

    void lendTo(QWidget& host, Painter painter);
    /// It waits, hidden, in the window.
    void takeBack();

protected:
    void initializeGL() override;
    void paintGL() override;

private:
    void releaseRenderer();

    std::unique_ptr<SceneRenderer> m_renderer;
    Painter m_painter;
};

} // namespace rigwright
