#include "render/camera.hpp"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <cmath>

namespace rigwright {
namespace {

constexpr double fieldOfViewDegrees = 30;
const double halfHeightAtOneMetre = std::tan(toRadians(fieldOfViewDegrees / 2));
constexpr double radiansPerPixel = 0.008;
constexpr double framingMargin = 1.12;

} // namespace

void Camera::resize(QSizeF pixels)
{
    m_size = pixels.expandedTo({1, 1});
}

void Camera::setView(StandardView view)
{
    m_view = view;
    m_yaw = view == StandardView::Side ? toRadians(90) : 0;
    m_pitch = view == StandardView::Top ? toRadians(90) : 0;
    if (view == StandardView::Perspective) {
        m_yaw = startYaw;
        m_pitch = startPitch;
    }
}

void Camera::frame(const Bounds& bounds)
{
    if (bounds.isEmpty())
        return;
    m_target = bounds.center();
    const double size = std::max(bounds.diagonal().norm(), 1e-3);
    m_sceneSize = std::max(m_sceneSize, size);
    m_distance = size / 4;
    const double aspect = m_size.width() / m_size.height();
    for (int i = 0; i < 8; ++i) {
        const Vec3 corner = axes().transpose() * (bounds.corner(static_cast<Bounds::CornerType>(i)) - m_target);
        const double halfHeight = std::max(std::abs(corner.y()), std::abs(corner.x()) / aspect) * framingMargin;
        // The corners of a box are mostly empty, so the near ones may come a little too close.
        m_distance = std::max(m_distance, halfHeight / halfHeightAtOneMetre + (orthographic() ? 0 : corner.z() / 2));
    }
}

void Camera::look(const Vec3& from, const Vec3& at)
{
    const Vec3 back = from - at;
    m_view = StandardView::Perspective;
    m_target = at;
    m_distance = std::max(back.norm(), 1e-3);
    m_yaw = std::atan2(back.x(), back.z());
    m_pitch = std::asin(back.y() / m_distance);
}

void Camera::orbit(QPointF draggedPixels)
{
    m_view = StandardView::Perspective;
    m_yaw -= draggedPixels.x() * radiansPerPixel;
    m_pitch = std::clamp(m_pitch + draggedPixels.y() * radiansPerPixel, toRadians(-90), toRadians(90));
}

void Camera::pan(QPointF draggedPixels)
{
    m_target += axes() * Vec3(-draggedPixels.x(), draggedPixels.y(), 0) * metresPerPixelAt(m_target);
}

void Camera::dolly(double factor)
{
    m_distance = std::clamp(m_distance * factor, m_sceneSize * 1e-4, m_sceneSize * 1e3);
}

Mat3 Camera::axes() const
{
    return (rotationAbout(Vec3::UnitY(), m_yaw) * rotationAbout(Vec3::UnitX(), -m_pitch)).toRotationMatrix();
}

Vec3 Camera::eye() const
{
    return m_target + axes().col(2) * m_distance;
}

glm::mat4 Camera::viewFromCharacter() const
{
    const glm::dmat4 turn = glm::transpose(glm::make_mat3(axes().data()));
    return glm::translate(turn, -glm::make_vec3(eye().data()));
}

glm::mat4 Camera::clipFromCharacter() const
{
    const double aspect = m_size.width() / m_size.height();
    const double farthest = m_distance + 12 * m_sceneSize;
    const double half = m_distance * halfHeightAtOneMetre;
    const glm::mat4 clipFromView =
        orthographic() ? glm::ortho(-half * aspect, half * aspect, -half, half, -farthest, farthest)
                       : glm::perspective(toRadians(fieldOfViewDegrees), aspect, m_distance / 50, farthest);
    return clipFromView * viewFromCharacter();
}

std::optional<QPointF> Camera::project(const Vec3& point) const
{
    const double scale = metresPerPixelAt(point);
    if (scale <= 0)
        return std::nullopt;
    const Vec3 inView = axes().transpose() * (point - m_target) / scale;
    return QPointF(m_size.width() / 2 + inView.x(), m_size.height() / 2 - inView.y());
}

double Camera::pixelsToSegment(QPointF pixel, const Vec3& from, const Vec3& to) const
{
    const auto start = project(from);
    const auto end = project(to);
    if (!start || !end)
        return std::numeric_limits<double>::infinity();
    const QPointF along = *end - *start;
    const double squared = QPointF::dotProduct(along, along);
    const double share = squared > 0 ? std::clamp(QPointF::dotProduct(pixel - *start, along) / squared, 0.0, 1.0) : 0;
    const QPointF apart = *start + along * share - pixel;
    return std::hypot(apart.x(), apart.y());
}

Ray Camera::rayThrough(QPointF pixel) const
{
    const Vec3 offset(pixel.x() - m_size.width() / 2, m_size.height() / 2 - pixel.y(), 0);
    const Vec3 point = m_target + axes() * offset * metresPerPixelAt(m_target);
    const Vec3 origin = orthographic() ? Vec3(point + axes().col(2) * (m_distance + m_sceneSize)) : eye();
    return {origin, (point - origin).normalized()};
}

double Camera::metresPerPixelAt(const Vec3& point) const
{
    const double depth = orthographic() ? m_distance : m_distance - (point - m_target).dot(axes().col(2));
    return 2 * depth * halfHeightAtOneMetre / m_size.height();
}

} // namespace rigwright
