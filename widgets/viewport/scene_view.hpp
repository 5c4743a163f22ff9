#pragma once

#include "render/camera.hpp"
#include "widgets/viewport/view_options.hpp"
#include "widgets/viewport/viewport_tool.hpp"

#include <QWidget>

namespace rigwright {

class Document;
class GlCanvas;
class SceneRenderer;
class Stage;

/// The 3D view: draws the stage, moves the camera, selects bones, and hands the left button to a tool.
class SceneView : public QWidget {
    Q_OBJECT

public:
    SceneView(Document& document, Stage& stage, const ViewOptions& options, QWidget* parent = nullptr);

    [[nodiscard]] const Camera& camera() const { return m_camera; }
    void setView(StandardView view);
    void frameAll();
    /// The whole character when nothing is selected.
    void frameSelection();
    /// The tool must outlive its use here. Null for none.
    void setTool(ViewportTool* tool);
    /// See `Viewport::setCompanionBounds`.
    void setCompanionBounds(const Bounds& bounds);
    void redraw();
    /// Null while the view is hidden.
    [[nodiscard]] QImage grabFramebuffer();

signals:
    void viewChanged();

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    enum class Drag { None, Click, Tool, Orbit, Pan, Dolly };

    [[nodiscard]] GlCanvas* canvas() const;
    void draw(SceneRenderer& renderer, GlCanvas& surface);
    void followStage();
    void moveCamera(QPointF pixels);
    void click(const QMouseEvent& event);
    [[nodiscard]] std::vector<BoneIndex> bonesAt(QPointF pixel) const;
    [[nodiscard]] Vec3 footing() const;

    Document& m_document;
    Stage& m_stage;
    const ViewOptions& m_options;
    Camera m_camera;
    ViewportTool* m_tool = nullptr;

    Drag m_drag = Drag::None;
    QPointF m_lastPixel;
    bool m_keepsFramed = true; ///< Until the user moves the camera, it refits to the widget's size.
    Bounds m_companion;
    SourceSpace m_framedSpace;
    std::optional<Vec3> m_followed; ///< Where the character stood in the last frame of a clip.
};

} // namespace rigwright
