#pragma once

#include "widgets/sketch/drawing_board.hpp"
#include "widgets/sketch/stroke_labels.hpp"
#include "widgets/sketch/unmerged_moves.hpp"

#include <QTimer>
#include <QWidget>

class QSinglePointEvent;

namespace rigwright {

/// One view of the sheet, to draw on with a mouse or a pen.
class SketchCanvas : public QWidget {
    Q_OBJECT

public:
    SketchCanvas(DrawingBoard& board, sketch::View which, QWidget* parent = nullptr);

    [[nodiscard]] const SheetView& view() const { return m_view; }
    /// Takes the zoom and the heights of another view, so that the two line up.
    void alignWith(const SheetView& other);
    /// Shows every stroke, and room for a person.
    void frameAll();
    [[nodiscard]] std::vector<LabelWord> labels() const;
    /// Abandons the line or the drag under way.
    void cancel();

signals:
    void viewChanged(const rigwright::SheetView& view);

protected:
    void paintEvent(QPaintEvent* event) override;
    void showEvent(QShowEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
#if QT_CONFIG(tabletevent)
    void tabletEvent(QTabletEvent* event) override;
#endif
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    enum class Gesture { None, Click, Pan, Draw, DragStroke, DragPicture, Erase };

    void press(const QSinglePointEvent& event);
    void follow(QPointF pixel);
    void release(const QSinglePointEvent& event);
    void click(QPointF pixel);
    void beginDrag();
    /// What the gesture does to the sketch, as far as it has come.
    [[nodiscard]] Status apply(Sketch& edited) const;
    void preview();
    void finish();

    /// Whether a drag from here would draw a line.
    [[nodiscard]] bool drawsFrom(QPointF pixel) const;
    [[nodiscard]] std::optional<StrokeId> strokeAt(QPointF pixel) const;
    [[nodiscard]] StrokeKind kindToDraw() const;
    [[nodiscard]] QString title() const;
    [[nodiscard]] QString hint() const;

    DrawingBoard& m_board;
    sketch::View m_which;
    SheetView m_view;
    bool m_keepsFramed = true; ///< Until the user pans or zooms, it refits to the widget's size.

    Gesture m_gesture = Gesture::None;
    Qt::MouseButton m_button = Qt::NoButton;
    QPointF m_pressed;
    QPointF m_pointer;
    Polyline m_trail; ///< Where the pointer has been since it was pressed.
    std::optional<UnmergedMoves> m_unmergedMoves;
    sketch::Grip m_grip = sketch::Grip::Whole;
    std::vector<StrokeId> m_touched; ///< By the pen's eraser, or the one that is being dragged.
    QTimer m_previewSoon;            ///< A pen reports far more often than a figure can be drawn.
};

} // namespace rigwright
