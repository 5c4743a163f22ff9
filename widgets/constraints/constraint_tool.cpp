#include "widgets/constraints/constraint_tool.hpp"

#include "core/constraints/constraint_types.hpp"
#include "core/constraints/edits/constraint_edits.hpp"
#include "core/constraints/null_edits.hpp"
#include "core/constraints/nulls.hpp"
#include "core/ik/pose_rig.hpp"
#include "render/camera.hpp"
#include "render/scene.hpp"
#include "widgets/common/text.hpp"
#include "widgets/constraints/constraint_drawing.hpp"
#include "widgets/document/document.hpp"
#include "widgets/document/stage.hpp"

#include <algorithm>

namespace rigwright {

void ConstraintTool::setMode(std::optional<Gizmo::Mode> mode)
{
    cancel();
    m_mode = mode;
}

std::optional<ConstraintTool::Handle> ConstraintTool::handleAt(const Pointer& pointer) const
{
    constexpr double reachPixels = 10;
    const Constraints& constraints = *m_focus.document().character().constraints;
    const Posed& posed = m_focus.stage().posed();
    std::vector<Handle> handles;
    for (std::size_t i = 0; i < posed.constraints.size(); ++i)
        if (constraints.list[i].type == ConstraintType::Path && m_focus.picking() == nullptr)
            for (std::size_t point = 0; point < posed.constraints[i].points.size(); ++point)
                handles.push_back({posed.constraints[i].points[point], {}, static_cast<ConstraintIndex>(i), point});
    for (std::size_t i = 0; i < posed.nulls.size(); ++i)
        handles.push_back({posed.nulls[i].translation(), constraints.nulls[i].id});

    const auto pixelsTo = [&](const Handle& handle) {
        return pointer.camera.pixelsToSegment(pointer.pixel, handle.position, handle.position);
    };
    const auto nearest = std::ranges::min_element(handles, {}, pixelsTo);
    return nearest != handles.end() && pixelsTo(*nearest) <= reachPixels ? std::optional(*nearest) : std::nullopt;
}

std::optional<Gizmo::Placement> ConstraintTool::placement() const
{
    const Posed& posed = m_focus.stage().posed();
    if (!m_mode || m_focus.picking() != nullptr)
        return std::nullopt;
    if (const auto point = m_focus.pathPoint()) {
        const std::vector<Vec3>& points = posed.constraints[toSize(*m_focus.index())].points;
        return points.empty() ? std::nullopt : std::optional(Gizmo::Placement{Gizmo::Mode::Move, points[*point]});
    }
    const auto id = m_focus.subject().null;
    if (!id)
        return std::nullopt;
    const Affine& matrix = posed.nulls[*indexOfNull(*m_focus.document().character().constraints, *id)];
    return Gizmo::Placement{*m_mode, matrix.translation(),
                            m_mode == Gizmo::Mode::Move ? Mat3::Identity() : axesOf(matrix)}
        .within(m_focus.null()->handles);
}

void ConstraintTool::pickTarget(const Pointer& pointer)
{
    const auto handle = handleAt(pointer);
    BoneOrNull target{.null = handle ? handle->null : std::nullopt};
    if (!target.null)
        target.bone = pointer.bones.front();
    const ConstraintFocus::TargetSlot slot = m_focus.picking();
    if (m_focus.edit(tr("Set Target"), [&](Constraint& constraint) { constraint.*slot = target; })) {
        const bool wantsSecond = slot == &Constraint::target && !hasTargets(*m_focus.constraint());
        m_focus.setPicking(wantsSecond ? &Constraint::secondTarget : nullptr);
    }
}

bool ConstraintTool::press(const Pointer& pointer)
{
    const auto handle = handleAt(pointer);
    if (m_focus.picking() != nullptr) {
        if (!handle && pointer.bones.empty())
            return false;
        pickTarget(pointer);
        return true;
    }
    if (!handle || (handle->null && handle->null == m_focus.subject().null && !m_focus.pathPoint())) {
        if (const auto placed = placement(); placed && m_gizmo.press(*placed, pointer)) {
            startDrag();
            return true;
        }
    }
    if (!handle)
        return false;

    if (handle->null) {
        m_focus.select(BoneOrNull{.null = handle->null});
        emit nullClicked();
    } else {
        m_focus.select(handle->path);
        m_focus.selectPathPoint(handle->point);
        emit pathClicked();
    }
    if (const auto placed = placement(); placed && placed->mode == Gizmo::Mode::Move) {
        m_gizmo.grab(handle->position, pointer, placed->free);
        startDrag();
    }
    return true;
}

void ConstraintTool::startDrag()
{
    Stage& stage = m_focus.stage();
    stage.setPlaying(false); // Or the key would be set at a moment that has gone.
    if (const auto point = m_focus.pathPoint()) {
        m_label = tr("Move Path Point");
        m_edit = [index = *m_focus.index(), point,
                  moment = stage.moment()](Character& character, const Gizmo::Change& change, const Pointer&) {
            return nudgePathPoint(character, index, *point, change.translation, moment);
        };
        return;
    }
    m_label = tr("Place Null");
    m_edit = [id = m_focus.null()->id, posed = stage.posed(),
              time = m_focus.time()](Character& character, const Gizmo::Change& change, const Pointer&) {
        return nudgeNull(character, posed, id, time, {change.translation, change.rotation, change.scale});
    };
}

bool ConstraintTool::cancel()
{
    if (GizmoTool::cancel())
        return true;
    const bool wasPicking = m_focus.picking() != nullptr;
    m_focus.setPicking(nullptr);
    return wasPicking;
}

void ConstraintTool::decorate(Scene& scene, const Camera& camera) const
{
    drawConstraints(scene.onTop, m_focus, camera);
    drawNulls(scene.handles, m_focus, camera);
    if (const auto placed = placement())
        m_gizmo.draw(scene.handles, *placed, camera);
}

QString ConstraintTool::hint() const
{
    if (m_focus.picking() == nullptr)
        return {};
    const ConstraintTraits& traits = traitsOf(m_focus.constraint()->type);
    return tr("Click a null or a bone for %1: %2. Escape stops.")
        .arg(toQt(traits.title), toQt(m_focus.picking() == &Constraint::target ? traits.target : traits.secondTarget));
}

} // namespace rigwright
