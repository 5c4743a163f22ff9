#include "widgets/skin/channel_editor.hpp"

#include "core/skin/falloff.hpp"
#include "core/skin/skin_edits.hpp"
#include "widgets/document/document.hpp"

#include <QMouseEvent>
#include <QPainter>

#include <algorithm>

namespace rigwright {

ChannelEditor::ChannelEditor(Document& document, QWidget* parent) : QWidget(parent), m_document(document)
{
    setObjectName("falloffChannel");
    setFixedHeight(120);
    setFocusPolicy(Qt::ClickFocus);
    setToolTip(
        tr("Weight from the inner shape, on the left, to the outer.\nWith Channel, click to add a point, drag to "
           "move it, and right-click to remove it."));
    connect(&document, &Document::changed, this, qOverload<>(&QWidget::update));
}

QRectF ChannelEditor::plot() const
{
    return QRectF(rect()).adjusted(6, 6, -6, -6);
}

QPointF ChannelEditor::pixelOf(const ChannelPoint& point) const
{
    return plot().bottomLeft() + QPointF(point.across * plot().width(), -point.weight * plot().height());
}

std::optional<std::size_t> ChannelEditor::pointAt(QPointF pixel) const
{
    const auto& points = m_document.character().skin->falloff.channel;
    const auto pixelsTo = [&](const ChannelPoint& point) { return QLineF(pixel, pixelOf(point)).length(); };
    const auto nearest = std::ranges::min_element(points, {}, pixelsTo);
    if (nearest == points.end() || pixelsTo(*nearest) > 8)
        return std::nullopt;
    return static_cast<std::size_t>(nearest - points.begin());
}

void ChannelEditor::paintEvent(QPaintEvent*)
{
    const FalloffCurve& curve = m_document.character().skin->falloff;
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.fillRect(rect(), palette().base());
    painter.setPen(palette().placeholderText().color());
    painter.drawText(plot(), Qt::AlignLeft | Qt::AlignBottom, tr("Inner"));
    painter.drawText(plot(), Qt::AlignRight | Qt::AlignTop, tr("Outer"));

    const FalloffProfile profile(curve);
    QPolygonF line;
    for (int step = 0; step <= 100; ++step)
        line << pixelOf({step / 100.0, profile(static_cast<float>(step) / 100)});
    painter.setPen(QPen(palette().link(), 2));
    painter.drawPolyline(line);
    painter.setPen(Qt::NoPen);
    painter.setBrush(palette().text());
    if (curve.type == FalloffType::Channel)
        for (const ChannelPoint& point : curve.channel)
            painter.drawEllipse(pixelOf(point), 4, 4);
}

void ChannelEditor::mousePressEvent(QMouseEvent* event)
{
    if (m_held)
        return;
    m_dragged = m_document.character().skin->falloff;
    if (m_dragged.type != FalloffType::Channel) {
        m_document.tell(tr("Choose Channel to shape the curve."));
        return;
    }
    auto& points = m_dragged.channel;
    const auto hit = pointAt(event->position());
    if (event->button() == Qt::RightButton && hit) {
        points.erase(points.begin() + static_cast<std::ptrdiff_t>(*hit));
        m_document.edit(tr("Remove Channel Point"),
                        [this](Character& character) { return setFalloffCurve(character, m_dragged); });
    } else if (event->button() == Qt::LeftButton) {
        m_held = hit;
        if (hit)
            return;
        const auto after = std::ranges::find_if(
            points, [&](const ChannelPoint& point) { return pixelOf(point).x() > event->position().x(); });
        m_held = static_cast<std::size_t>(after - points.begin());
        points.emplace(after);
        dragTo(event->position());
    }
}

void ChannelEditor::dragTo(QPointF pixel)
{
    auto& points = m_dragged.channel;
    const double least = *m_held > 0 ? points[*m_held - 1].across : 0;
    const double most = *m_held + 1 < points.size() ? points[*m_held + 1].across : 1;
    const double gap = std::min(0.01, (most - least) / 3);
    points[*m_held] = {std::clamp((pixel.x() - plot().left()) / plot().width(), least + gap, most - gap),
                       std::clamp((plot().bottom() - pixel.y()) / plot().height(), 0.0, 1.0)};
    m_document.preview([this](Character& character) { return setFalloffCurve(character, m_dragged); });
}

void ChannelEditor::mouseMoveEvent(QMouseEvent* event)
{
    if (m_held)
        dragTo(event->position());
}

void ChannelEditor::mouseReleaseEvent(QMouseEvent* event)
{
    if (event->button() == Qt::LeftButton && std::exchange(m_held, std::nullopt))
        m_document.commitPreview(tr("Shape Falloff Channel"));
}

void ChannelEditor::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Escape && std::exchange(m_held, std::nullopt))
        m_document.abandonPreview();
    else
        QWidget::keyPressEvent(event);
}

} // namespace rigwright
