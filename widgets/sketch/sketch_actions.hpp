#pragma once

#include "core/sketch/fit_to_sketch.hpp"
#include "widgets/sketch/drawing_board.hpp"
#include "widgets/window/workspace.hpp"

class QActionGroup;

namespace rigwright {

/// The commands of the Sketch workspace, each enabled when it can be done and otherwise saying why not.
class SketchActions : public QObject {
    Q_OBJECT

public:
    SketchActions(const PageContext& context, DrawingBoard& board, QWidget* page);

    /// Those with plain keys work only while the workspace shows, since others have the same keys.
    void setActive(bool active);
    [[nodiscard]] QList<QAction*> all();

    QList<QAction*> tools; ///< In the order of `SketchTool`.
    QAction* redraw = nullptr;
    QAction* erase = nullptr;
    QAction* flip = nullptr;
    QAction* showDepth = nullptr;
    QAction* frame = nullptr;
    QAction* walk = nullptr;
    QAction* fitProportions = nullptr;
    QAction* fitPose = nullptr;
    QAction* importStrokes = nullptr;
    QAction* choosePicture = nullptr;
    QAction* removePicture = nullptr;

signals:
    /// A command needs the workspace to be showing.
    void wanted();

private:
    void addTools();
    void addStrokeCommands();
    void addFigureCommands();
    void addFileCommands();
    void updateStates();
    void setWalking(bool walking);
    void playWalkOnceMade();
    void fit(const QString& label, SketchFit what);
    void readStrokes();

    PageContext m_context;
    DrawingBoard& m_board;
    QWidget* m_page;
    bool m_active = false;
    std::string m_awaitedClip;
};

} // namespace rigwright
