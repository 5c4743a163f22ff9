#pragma once

#include "core/sketch/sketch_edits.hpp"
#include "widgets/sketch/stroke_labels.hpp"

#include <QPainter>
#include <QPalette>

namespace rigwright {

/// Quiet, and readable in the present theme.
[[nodiscard]] QColor colourOf(StrokeKind kind);

/// Paints one view of a sketch, layer by layer.
class SheetPainter {
public:
    SheetPainter(QWidget& canvas, const DrawingBoard& board, const SheetView& view, sketch::View which);

    /// The grid, and the tracing picture or the figure that depth is drawn over.
    void paintBackground();
    /// With their ghosts and joints, and the grips of the selected one.
    void paintStrokes();
    /// A line that is still being drawn.
    void paintInk(const Polyline& line, StrokeKind kind);
    void paintLabels(std::span<const LabelWord> words, const LabelWord* hovered);
    void paintCaptions(const QString& title, const QString& hint);

private:
    void paintGrid();
    void paintFigure();
    void paintStroke(const Stroke& stroke);
    void paintDot(const Vec2& point, double radius, const QColor& colour, bool hollow = false);

    QPainter m_painter;
    QPalette m_palette;
    const DrawingBoard& m_board;
    const SheetView& m_view;
    sketch::View m_which;
};

} // namespace rigwright
