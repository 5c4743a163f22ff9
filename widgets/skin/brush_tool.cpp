#include "widgets/skin/brush_tool.hpp"

#include "render/bone_display.hpp"
#include "render/scene.hpp"
#include "widgets/document/document.hpp"
#include "widgets/document/stage.hpp"
#include "widgets/skin/capsule_tool.hpp"

#include <QLineF>

namespace rigwright {

void BrushTool::forgetSkin()
{
    if (!m_stroke)
        m_skin.reset();
}

std::optional<VertexPlace> BrushTool::vertexAt(const Camera& camera, QPointF pixel)
{
    if (!m_skin)
        m_skin.emplace(m_document.character(), m_stage.posed(), m_stage.hiddenMeshes());
    const Ray ray = camera.rayThrough(pixel);
    const auto vertex = m_skin->pick(ray.origin, ray.direction);
    m_centre = vertex ? std::optional((*m_skin)[*vertex]) : std::nullopt;
    return vertex;
}

bool BrushTool::press(const Pointer& pointer)
{
    const bool hasBone = m_document.selection().loneBone() || brush.mode == BrushMode::Smooth;
    if (!hasBone || !vertexAt(pointer.camera, pointer.pixel))
        return false;
    m_stroke.emplace();
    m_lastPixel = pointer.pixel;
    drag(pointer);
    return true;
}

void BrushTool::drag(const Pointer& pointer)
{
    if (!m_stroke)
        return;
    // A quick hand skips many pixels between events.
    const QLineF way(std::exchange(m_lastPixel, pointer.pixel), pointer.pixel);
    const int steps = std::clamp(qRound(way.length() / 6), 1, 30);
    std::vector<VertexPlace> passed;
    for (int step = 1; step <= steps; ++step)
        if (const auto vertex = vertexAt(pointer.camera, way.pointAt(static_cast<double>(step) / steps)))
            passed.push_back(*vertex);
    m_stroke->dab(m_skin->grab(passed, radius * m_stage.size()));

    WeightBrush used = brush;
    if (pointer.modifiers.testFlag(Qt::ShiftModifier))
        used.mode = BrushMode::Smooth;
    else if (pointer.modifiers.testFlag(Qt::ControlModifier) && brush.mode == BrushMode::Add)
        used.mode = BrushMode::Subtract;
    m_document.preview(
        [&](Character& character) { return m_stroke->paint(character, used, m_document.selection().loneBone()); });
}

void BrushTool::release(const Pointer&)
{
    if (std::exchange(m_stroke, std::nullopt))
        m_document.commitPreview(QObject::tr("Paint Weights"));
    m_skin.reset();
}

void BrushTool::hover(const Pointer& pointer)
{
    std::ignore = vertexAt(pointer.camera, pointer.pixel);
}

bool BrushTool::cancel()
{
    if (!std::exchange(m_stroke, std::nullopt))
        return false;
    m_document.abandonPreview();
    return true;
}

void BrushTool::decorate(Scene& scene, const Camera& camera) const
{
    m_capsules.paintHeat(scene);
    if (m_centre)
        scene.handles.addCircle(*m_centre, camera.axes().col(2), radius * m_stage.size(), selectionColour(), 1.5F);
}

QString BrushTool::hint() const
{
    return m_document.selection().loneBone() || brush.mode == BrushMode::Smooth
               ? QObject::tr("Drag on the skin. Ctrl subtracts, and Shift smooths.")
               : QObject::tr("Click the bone to paint for, here or in the tree.");
}

} // namespace rigwright
