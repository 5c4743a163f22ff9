#pragma once

#include "core/sketch/sketch.hpp"

#include <QPolygonF>
#include <QSizeF>

namespace rigwright {

/// The part of the sheet that a canvas shows.
struct SheetView {
    Vec2 centre = Vec2(0, 1);
    double pixelsPerUnit = 200;
    QSizeF size;

    [[nodiscard]] QPointF toPixel(const Vec2& onSheet) const
    {
        const Vec2 offset = (onSheet - centre) * pixelsPerUnit;
        return {size.width() / 2 + offset.x(), size.height() / 2 - offset.y()};
    }

    [[nodiscard]] QPolygonF toPixels(const Polyline& line) const
    {
        QPolygonF pixels;
        for (const Vec2& point : line)
            pixels << toPixel(point);
        return pixels;
    }

    [[nodiscard]] Vec2 toSheet(QPointF pixel) const
    {
        return centre + Vec2(pixel.x() - size.width() / 2, size.height() / 2 - pixel.y()) / pixelsPerUnit;
    }
};

} // namespace rigwright
