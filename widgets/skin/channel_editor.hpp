#pragma once

#include "core/skin/skin_settings.hpp"

#include <QWidget>

namespace rigwright {

class Document;

/// Draws the model's falloff curve. A click adds a point to the channel, a drag moves one, and a right click removes
/// it.
class ChannelEditor : public QWidget {
    Q_OBJECT

public:
    explicit ChannelEditor(Document& document, QWidget* parent = nullptr);

    [[nodiscard]] QPointF pixelOf(const ChannelPoint& point) const;

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    [[nodiscard]] QRectF plot() const;
    [[nodiscard]] std::optional<std::size_t> pointAt(QPointF pixel) const;
    void dragTo(QPointF pixel);

    Document& m_document;
    FalloffCurve m_dragged;
    std::optional<std::size_t> m_held;
};

} // namespace rigwright
