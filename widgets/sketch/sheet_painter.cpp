#include "widgets/sketch/sheet_painter.hpp"

#include "core/sketch/figure_plan.hpp"
#include "widgets/sketch/drawing_board.hpp"

#include <QApplication>
#include <QWidget>

#include <cmath>

namespace rigwright {
namespace {

using sketch::View;

QColor faded(QColor colour, float opacity)
{
    colour.setAlphaF(opacity);
    return colour;
}

QPen roundPen(const QColor& colour, double width, Qt::PenStyle style = Qt::SolidLine)
{
    return {colour, width, style, Qt::RoundCap, Qt::RoundJoin};
}

double widthOf(StrokeKind kind)
{
    return std::array{4.5, 2.0, 3.2}.at(toSize(kind));
}

} // namespace

QColor colourOf(StrokeKind kind)
{
    const QColor colour = std::array<QRgb, 3>{0xA595D2, 0xC9AD7F, 0x6FB3AA}.at(toSize(kind));
    return QApplication::palette().base().color().lightness() < 128 ? colour : colour.darker(135);
}

SheetPainter::SheetPainter(QWidget& canvas, const DrawingBoard& board, const SheetView& view, View which)
    : m_painter(&canvas), m_palette(canvas.palette()), m_board(board), m_view(view), m_which(which)
{
}

void SheetPainter::paintBackground()
{
    m_painter.fillRect(QRectF({}, m_view.size), m_palette.base());
    paintGrid();
    m_painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
    const auto& placed = m_board.drawing().picture;
    const QImage& picture = m_board.picture();
    if (m_which == View::Depth) {
        paintFigure();
    } else if (placed && !picture.isNull()) {
        QRectF box({}, QSizeF(picture.size()) * (placed->height * m_view.pixelsPerUnit / picture.height()));
        box.moveCenter(m_view.toPixel(placed->centre));
        m_painter.setOpacity(placed->opacity);
        m_painter.drawImage(box, picture);
        m_painter.setOpacity(1);
    }
}

void SheetPainter::paintGrid()
{
    const double step = std::exp2(std::ceil(std::log2(36 / m_view.pixelsPerUnit)));
    const Vec2 first = (m_view.toSheet({0, m_view.size.height()}) / step).array().ceil();
    const auto lines = static_cast<int>(std::max(m_view.size.width(), m_view.size.height()) / 36);
    for (int line = 0; line <= lines; ++line) {
        const Vec2 count = first + Vec2::Constant(line);
        const QPointF at = m_view.toPixel(count * step);
        m_painter.setPen(faded(m_palette.mid().color(), count.x() == 0 ? 0.3F : 0.09F));
        m_painter.drawLine(QLineF(at.x(), 0, at.x(), m_view.size.height()));
        m_painter.setPen(faded(m_palette.mid().color(), count.y() == 0 ? 0.3F : 0.09F));
        m_painter.drawLine(QLineF(0, at.y(), m_view.size.width(), at.y()));
    }
}

void SheetPainter::paintFigure()
{
    if (!m_board.reading().spine)
        return;
    const sketch::FigurePlan plan = planFigure(m_board.reading(), sketch::Posture::AsDrawn);
    const bool upright = plan.stance == Stance::Upright;
    const auto pixelOf = [&](const Vec3& point) {
        return m_view.toPixel({upright ? point.z() : point.x(), point.y()});
    };
    for (const sketch::PlannedBone& bone : plan.bones) {
        m_painter.setPen(roundPen(m_palette.window().color(), 2 * bone.girth.minCoeff() * m_view.pixelsPerUnit));
        m_painter.drawLine(pixelOf(bone.start), pixelOf(bone.start + 0.7 * (bone.end - bone.start)));
    }
    m_painter.setPen(roundPen(faded(m_palette.mid().color(), 0.6F), 1.2));
    for (const sketch::PlannedBone& bone : plan.bones)
        m_painter.drawLine(pixelOf(bone.start), pixelOf(bone.end));
}

void SheetPainter::paintStrokes()
{
    const sketch::Reading& reading = m_board.reading();
    for (const sketch::LimbReading& limb : reading.limbs) {
        if (m_which != View::Main || reading.spine->stance != Stance::Upright || !limb.isMirrored())
            continue;
        Polyline ghost = limb.points;
        for (Vec2& point : ghost)
            point = reading.spine->mirrored(point);
        m_painter.setPen(roundPen(faded(colourOf(StrokeKind::Limb), 0.45F), 2.4, Qt::DashLine));
        m_painter.drawPolyline(m_view.toPixels(ghost));
    }
    for (const Stroke& stroke : m_board.drawing().strokes)
        if (!lineOf(stroke, m_which).empty())
            paintStroke(stroke);
}

void SheetPainter::paintStroke(const Stroke& stroke)
{
    const Polyline& line = lineOf(stroke, m_which);
    const bool selected = m_board.selected() == DrawingBoard::Pick{stroke.id, m_which};
    const bool unused = m_board.reading().whyUnused(stroke.id).has_value();
    const QColor colour = unused ? faded(m_palette.mid().color(), 0.6F) : colourOf(stroke.kind);
    const auto trace = [&](const QPen& pen, const QBrush& fill) {
        m_painter.setPen(pen);
        m_painter.setBrush(fill);
        if (stroke.kind == StrokeKind::FlatBone)
            m_painter.drawPolygon(m_view.toPixels(line));
        else
            m_painter.drawPolyline(m_view.toPixels(line));
    };
    if (selected)
        trace(roundPen(m_palette.highlight().color(), widthOf(stroke.kind) + 7), Qt::NoBrush);
    trace(roundPen(colour, widthOf(stroke.kind)), faded(colour, 0.1F));

    const sketch::LimbReading* limb = m_board.reading().limb(stroke.id);
    if (stroke.kind == StrokeKind::Spine) {
        paintDot(line.front(), 6, colour);
        paintDot(line.back(), 6, colour, true);
    } else if (limb != nullptr && limb->kind != LimbKind::Tail && limb->kind != LimbKind::Head) {
        paintDot(sketch::jointsOf(line).middle, 4, colour);
    }
    if (selected && m_board.tool() == SketchTool::Select)
        for (const Vec2& grip : gripsOf(stroke, m_which))
            paintDot(grip, 4.5, m_palette.text().color(), true);
}

void SheetPainter::paintDot(const Vec2& point, double radius, const QColor& colour, bool hollow)
{
    m_painter.setPen(QPen(colour, 1.6));
    m_painter.setBrush(hollow ? m_palette.base() : QBrush(colour));
    m_painter.drawEllipse(m_view.toPixel(point), radius, radius);
}

void SheetPainter::paintInk(const Polyline& line, StrokeKind kind)
{
    m_painter.setPen(roundPen(colourOf(kind), widthOf(kind)));
    m_painter.drawPolyline(m_view.toPixels(line));
}

void SheetPainter::paintLabels(std::span<const LabelWord> words, const LabelWord* hovered)
{
    for (const LabelWord& word : words) {
        const bool live = word.aspect != LabelWord::Aspect::Nothing;
        const QColor plate = live ? m_palette.window().color() : faded(m_palette.base().color(), 0.7F);
        m_painter.setPen(live ? QPen(m_palette.midlight(), 1) : QPen(Qt::NoPen));
        m_painter.setBrush(live && &word == hovered ? m_palette.highlight().color() : plate);
        m_painter.drawRoundedRect(word.box, 3, 3);
        m_painter.setPen(live ? m_palette.text().color() : m_palette.mid().color());
        m_painter.drawText(word.box, Qt::AlignCenter, word.text);
    }
}

void SheetPainter::paintCaptions(const QString& title, const QString& hint)
{
    const QRectF room = QRectF({}, m_view.size).adjusted(10, 8, -10, -8);
    m_painter.setPen(m_palette.mid().color());
    m_painter.drawText(room, Qt::AlignLeft | Qt::AlignTop, title);
    const bool blank = m_board.drawing().strokes.empty() && !m_board.drawing().picture;
    m_painter.drawText(room, hint, QTextOption(Qt::AlignHCenter | (blank ? Qt::AlignVCenter : Qt::AlignBottom)));
}

} // namespace rigwright
