#include "widgets/viewport/gizmo.hpp"

#include "render/bone_display.hpp"
#include "render/camera.hpp"
#include "render/guides.hpp"

#include <QLineF>

#include <algorithm>
#include <cmath>

namespace rigwright {
namespace {

constexpr double armPixels = 68;
constexpr double ringPixels = 56;
constexpr double hubPixels = 9;
constexpr double reachPixels = 8;

/// An arrow that points this nearly at the viewer would fly off at the least touch, so it is left out.
constexpr double mostHeadOn = 0.97;

std::vector<Vec3> ring(const Vec3& centre, const Vec3& axis, double radius, const Vec3& towardsViewer)
{
    // A ring seen at a slant shows its near half alone, so that a drag cannot catch the far side and go backwards.
    constexpr int steps = 40;
    const Vec3 nearest = directionOr(rejectFrom(towardsViewer, axis), axis.unitOrthogonal());
    const double sweep = toRadians(std::abs(axis.dot(towardsViewer)) > 0.9 ? 360 : 200);
    std::vector<Vec3> points;
    for (int i = 0; i <= steps; ++i)
        points.emplace_back(centre +
                            rotationAbout(axis, sweep * (static_cast<double>(i) / steps - 0.5)) * nearest * radius);
    return points;
}

/// Pixels, with Y up, as a direction in the view's plane.
Vec3 acrossView(QPointF pixels, const Camera& camera)
{
    return camera.axes() * Vec3(pixels.x(), -pixels.y(), 0);
}

} // namespace

Vec3 Gizmo::axisOf(Handle handle, const Placement& placement, const Camera& camera)
{
    return handle == Handle::View ? camera.axes().col(2) : Vec3(placement.axes.col(static_cast<int>(handle)));
}

std::vector<Vec3> Gizmo::outline(Handle handle, const Placement& placement, const Camera& camera)
{
    // A turn about the view would turn about every axis.
    const bool viewIsFree = std::ranges::count(placement.free, true) >= (placement.mode == Mode::Rotate ? 3 : 1);
    if (!(handle == Handle::View ? viewIsFree : placement.free.at(static_cast<std::size_t>(handle))))
        return {};
    const double metresPerPixel = camera.metresPerPixelAt(placement.origin);
    const Vec3 axis = axisOf(handle, placement, camera);
    const Vec3 towardsViewer = camera.axes().col(2);
    if (placement.mode == Mode::Rotate)
        return ring(placement.origin, axis, (handle == Handle::View ? armPixels : ringPixels) * metresPerPixel,
                    towardsViewer);
    if (handle == Handle::View)
        return ring(placement.origin, axis, hubPixels * metresPerPixel, towardsViewer);
    if (std::abs(axis.dot(towardsViewer)) > mostHeadOn)
        return {};
    return {placement.origin + axis * 2 * hubPixels * metresPerPixel,
            placement.origin + axis * armPixels * metresPerPixel};
}

std::optional<Gizmo::Handle> Gizmo::handleAt(const Placement& placement, const Pointer& pointer)
{
    const auto hub = pointer.camera.project(placement.origin);
    if (hub && placement.mode != Mode::Rotate && placement.free != FreeAxes() &&
        QLineF(*hub, pointer.pixel).length() < hubPixels + 3)
        return Handle::View;
    std::optional<Handle> nearest;
    double least = reachPixels;
    for (const Handle handle : {Handle::X, Handle::Y, Handle::Z, Handle::View}) {
        const std::vector<Vec3> points = outline(handle, placement, pointer.camera);
        for (std::size_t i = 1; i < points.size(); ++i)
            if (const double distance = pointer.camera.pixelsToSegment(pointer.pixel, points[i - 1], points[i]);
                distance < least) {
                least = distance;
                nearest = handle;
            }
    }
    return nearest;
}

bool Gizmo::press(const Placement& placement, const Pointer& pointer)
{
    m_lit = handleAt(placement, pointer);
    if (m_lit)
        m_drag = {placement, *m_lit, pointer.pixel, pointer.pixel};
    return m_lit.has_value();
}

void Gizmo::grab(const Vec3& origin, const Pointer& pointer, const FreeAxes& free)
{
    m_lit = Handle::View;
    m_drag = {{Mode::Move, origin, Mat3::Identity(), free}, Handle::View, pointer.pixel, pointer.pixel};
}

bool Gizmo::release()
{
    m_lit.reset();
    return std::exchange(m_drag, std::nullopt).has_value();
}

void Gizmo::hover(const Placement& placement, const Pointer& pointer)
{
    m_lit = handleAt(placement, pointer);
}

Gizmo::Change Gizmo::drag(const Pointer& pointer)
{
    Change change;
    if (!m_drag)
        return change;
    const Placement& placement = m_drag->placement;
    const Vec3 axis = axisOf(m_drag->handle, placement, pointer.camera);
    if (placement.mode == Mode::Move) {
        change.translation = movement(pointer);
    } else if (placement.mode == Mode::Rotate) {
        m_drag->radians += turning(pointer);
        change.winding = {m_drag->radians, axis};
        change.rotation = change.winding;
    } else if (m_drag->handle == Handle::View) {
        change.scale.setConstant(std::exp((pointer.pixel - m_drag->pressed).x() / armPixels));
    } else {
        const double arm = armPixels * pointer.camera.metresPerPixelAt(placement.origin);
        change.scale[static_cast<int>(m_drag->handle)] = std::max(0.01, 1 + movement(pointer).dot(axis) / arm);
    }
    for (int locked = 0; locked < 3; ++locked) {
        if (!placement.free.at(locked)) {
            change.translation = rejectFrom(change.translation, placement.axes.col(locked));
            change.scale[locked] = 1;
        }
    }
    m_drag->last = pointer.pixel;
    return change;
}

Vec3 Gizmo::movement(const Pointer& pointer) const
{
    const Camera& camera = pointer.camera;
    const Vec3 across =
        acrossView(pointer.pixel - m_drag->pressed, camera) * camera.metresPerPixelAt(m_drag->placement.origin);
    if (m_drag->handle == Handle::View)
        return across;
    const Vec3 axis = axisOf(m_drag->handle, m_drag->placement, camera);
    const Vec3 seen = rejectFrom(axis, camera.axes().col(2));
    return axis * across.dot(seen) / seen.squaredNorm();
}

double Gizmo::turning(const Pointer& pointer) const
{
    const Camera& camera = pointer.camera;
    const Vec3 axis = axisOf(m_drag->handle, m_drag->placement, camera);
    const Vec3 towardsViewer = camera.axes().col(2);
    const double facing = axis.dot(towardsViewer);
    const auto centre = camera.project(m_drag->placement.origin);
    // A ring that faces the viewer is wound like a dial. One seen edge on is rolled like a wheel.
    if (std::abs(facing) < 0.5 || !centre)
        return acrossView(pointer.pixel - m_drag->last, camera).dot(axis.cross(towardsViewer).normalized()) /
               ringPixels;
    const Vec3 from = acrossView(m_drag->last - *centre, camera);
    const Vec3 to = acrossView(pointer.pixel - *centre, camera);
    return std::copysign(angleBetween(from, to), from.cross(to).dot(towardsViewer) * facing);
}

void Gizmo::draw(Overlay& overlay, const Placement& placement, const Camera& camera) const
{
    for (const Handle handle : {Handle::X, Handle::Y, Handle::Z, Handle::View}) {
        QColor colour = handle == Handle::View ? QColor(0x9FD8E8) : axisColour(static_cast<int>(handle));
        if (handle == m_lit)
            colour = selectionColour();
        const std::vector<Vec3> points = outline(handle, placement, camera);
        if (points.size() == 2 && placement.mode == Mode::Move) {
            overlay.addArrow(points[0], points[1], colour, 2.5F);
            continue;
        }
        for (std::size_t i = 1; i < points.size(); ++i)
            overlay.addLine(points[i - 1], points[i], colour, 2.5F);
        if (points.size() == 2)
            overlay.addSphere(points[1], 6 * camera.metresPerPixelAt(points[1]), colour);
    }
}

} // namespace rigwright
