#pragma once

#include "widgets/viewport/view_options.hpp"

#include <QWidget>

class QHBoxLayout;

namespace rigwright {

class Document;
class SceneView;
class Stage;
class ViewportTool;

/// The 3D view with its controls above and the clip bar below. With no OpenGL it says so in the view's place.
class Viewport : public QWidget {
    Q_OBJECT

public:
    Viewport(Document& document, Stage& stage, QWidget* parent = nullptr);
    ~Viewport() override;

    /// For the View menu.
    [[nodiscard]] const QList<QAction*>& menuActions() const { return m_actions; }

    /// The tool must outlive its use here. Null for none.
    void setTool(ViewportTool* tool);
    /// For when a tool has something new to draw.
    void redraw();

    /// Shows a widget in the clip bar's place, and takes ownership. Null brings the bar back.
    void setFooter(QWidget* footer);
    /// The same for the 3D view and its controls.
    void setStandIn(QWidget* standIn);
    /// Makes framing take in what a tool draws beside the character. The box is measured from the ground under the
    /// pelvis, and is empty for nothing.
    void setCompanionBounds(const Bounds& bounds);

private:
    void addMeshActions(QHBoxLayout& bar);
    void addShowActions(QHBoxLayout& bar);
    void addCameraActions(QHBoxLayout& bar);

    ViewOptions m_options;
    SceneView* m_view = nullptr;
    QWidget* m_scene;
    QWidget* m_clipBar = nullptr;
    QList<QAction*> m_actions;
};

} // namespace rigwright
