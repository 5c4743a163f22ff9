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

private:
    void addMeshActions(QHBoxLayout& bar);
    void addShowActions(QHBoxLayout& bar);
    void addCameraActions(QHBoxLayout& bar);

    ViewOptions m_options;
    SceneView* m_view = nullptr;
    QList<QAction*> m_actions;
};

} // namespace rigwright
