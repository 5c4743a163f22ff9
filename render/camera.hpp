#pragma once

#include "core/math/vector.hpp"

#include <QPointF>
#include <QSizeF>
#include <glm/mat4x4.hpp>

namespace rigwright {

enum class StandardView { Perspective, Front, Side, Top };

struct Ray {
    Vec3 origin;
    Vec3 direction; ///< Unit length.
};

/// A turntable camera in character space. Pixels are the widget's own: device independent, with Y down.
class Camera {
public:
    void resize(QSizeF pixels);
    /// Front, side and top are orthographic until the camera is orbited.
    void setView(StandardView view);
    /// Keeps the direction of view, and moves so that `bounds` just fits.
    void frame(const Bounds& bounds);

    /// In perspective.
    void look(const Vec3& from, const Vec3& at);

    void orbit(QPointF draggedPixels);
    /// What was under the pointer at the target's depth stays under it.
    void pan(QPointF draggedPixels);
    void shift(const Vec3& metres) { m_target += metres; }
    /// A factor under 1 moves in.
    void dolly(double factor);

    [[nodiscard]] StandardView view() const { return m_view; }
    [[nodiscard]] QSizeF size() const { return m_size; }
    [[nodiscard]] Vec3 target() const { return m_target; }
    /// Columns are the view's right, its up, and the direction back towards the eye.
    [[nodiscard]] Mat3 axes() const;
    [[nodiscard]] glm::mat4 viewFromCharacter() const;
    [[nodiscard]] glm::mat4 clipFromCharacter() const;

    /// Unset for a point behind the eye.
    [[nodiscard]] std::optional<QPointF> project(const Vec3& point) const;
    /// Infinite if an end is behind the eye.
    [[nodiscard]] double pixelsToSegment(QPointF pixel, const Vec3& from, const Vec3& to) const;
    [[nodiscard]] Ray rayThrough(QPointF pixel) const;
    [[nodiscard]] double metresPerPixelAt(const Vec3& point) const;

private:
    [[nodiscard]] bool orthographic() const { return m_view != StandardView::Perspective; }
    [[nodiscard]] Vec3 eye() const;

    static constexpr double startYaw = toRadians(28);
    static constexpr double startPitch = toRadians(12);

    StandardView m_view = StandardView::Perspective;
    QSizeF m_size{640, 480};
    Vec3 m_target = Vec3::UnitY();
    double m_distance = 4;
    double m_yaw = startYaw;
    double m_pitch = startPitch;
    double m_sceneSize = 2; ///< The largest thing framed, which the far plane must clear.
};

} // namespace rigwright
