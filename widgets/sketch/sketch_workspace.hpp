#pragma once

#include "widgets/sketch/sketch_actions.hpp"

namespace rigwright {

class SketchCanvas;

/// Drawing a figure, with the character that it makes in the viewport beside it.
class SketchWorkspace : public Workspace {
    Q_OBJECT

public:
    SketchWorkspace(const PageContext& context, QWidget* page);

    QString title() const override { return tr("Sketch"); }
    QString manualPage() const override { return "sketch.md"; }
    QWidget* editor() const override { return m_editor; }
    QWidget* panel() const override { return m_panel; }
    QList<QAction*> menuActions() const override { return m_menu; }
    void setActive(bool active) override;

private:
    void buildEditor();
    void keepFigureInView();

    PageContext m_context;
    DrawingBoard m_board;
    SketchActions m_actions;
    QList<QAction*> m_menu;
    SketchCanvas* m_canvas;
    SketchCanvas* m_depth;
    QWidget* m_editor;
    QWidget* m_panel;
    std::optional<double> m_framedSize; ///< Of the figure, while the workspace shows.
};

} // namespace rigwright
