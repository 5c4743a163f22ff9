#include "widgets/body/body_tool.hpp"

#include "render/body_display.hpp"
#include "render/camera.hpp"
#include "widgets/body/simulation.hpp"
#include "widgets/document/document.hpp"
#include "widgets/document/stage.hpp"

#include <algorithm>

namespace rigwright {

std::vector<PosedShape> BodyTool::shapes() const
{
    if (!m_view.layer)
        return {};
    return posedShapes(m_document.character(), m_stage.bodyFit(), *m_view.layer, m_stage.pose());
}

std::vector<PosedShape> BodyTool::selectedShapes() const
{
    std::vector<PosedShape> selected = shapes();
    const auto& bones = m_document.selection().bones;
    std::erase_if(selected, [&](const PosedShape& each) { return std::ranges::count(bones, each.bone) == 0; });
    return selected;
}

std::optional<Gizmo::Placement> BodyTool::placement() const
{
    const std::vector<PosedShape> selected = selectedShapes();
    if (!m_mode || selected.empty() || m_simulation.ragdoll() != nullptr ||
        (m_view.layer == BodyLayer::Physics && !m_view.bodies))
        return std::nullopt;
    return Gizmo::Placement{*m_mode, selected[0].shape.centre, selected[0].shape.rotation.toRotationMatrix()};
}

std::vector<BoneIndex> BodyTool::bonesAlong(const Ray& ray) const
{
    return bonesHit(shapes(), ray.origin, ray.direction);
}

bool BodyTool::press(const Pointer& pointer)
{
    if (m_simulation.ragdoll())
        return pressRagdoll(pointer);
    const auto placed = placement();
    if (!placed || !m_gizmo.press(*placed, pointer))
        return false;
    m_stage.setPlaying(false);
    m_dragged = selectedShapes();
    return true;
}

bool BodyTool::pressRagdoll(const Pointer& pointer)
{
    const Ray ray = pointer.camera.rayThrough(pointer.pixel);
    const std::vector<ShapeHit> hits = hitShapes(shapes(), ray.origin, ray.direction);
    if (hits.empty())
        return false;
    if (pointer.modifiers.testFlag(Qt::ShiftModifier)) {
        m_simulation.push(hits[0], ray.direction);
    } else {
        m_held = hits[0].point;
        m_gizmo.grab(*m_held, pointer);
        m_simulation.grab(hits[0]);
    }
    return true;
}

void BodyTool::drag(const Pointer& pointer)
{
    const Gizmo::Change change = m_gizmo.drag(pointer);
    if (m_held)
        m_simulation.dragTo(*m_held + change.translation);
    if (m_dragged.empty())
        return;
    m_document.preview([&](Character& character) {
        for (const auto& [bone, start] : m_dragged) {
            if (!character.skeleton.contains(bone))
                continue;
            PlacedShape shape = scaled(start, change.scale);
            shape.centre += change.translation;
            shape.rotation = change.rotation * shape.rotation;
            setShape(character, m_stage.bodyFit(), *m_view.layer, bone,
                     onBone(shape, m_stage.pose()[bone], character.space.metresPerUnit));
        }
        return Status();
    });
}

void BodyTool::release(const Pointer&)
{
    m_gizmo.release();
    m_simulation.release();
    m_held.reset();
    if (!std::exchange(m_dragged, {}).empty())
        m_document.commitPreview(tr("Place Shape"));
}

void BodyTool::hover(const Pointer& pointer)
{
    if (const auto placed = placement())
        m_gizmo.hover(*placed, pointer);
}

bool BodyTool::cancel()
{
    const bool busy = m_gizmo.release() || m_simulation.ragdoll() != nullptr;
    m_held.reset();
    m_simulation.reset();
    if (!std::exchange(m_dragged, {}).empty())
        m_document.abandonPreview();
    return busy;
}

void BodyTool::decorate(Scene& scene, const Camera& camera) const
{
    const Character& character = scene.character;
    const std::vector<BoneIndex>& selected = m_document.selection().bones;
    scene.inScene = {}; // Bones, planes and the other layer's shapes would bury what is being worked on.
    scene.onTop = {};
    const bool skinAlone = !m_view.layer || (m_view.layer == BodyLayer::Physics && !m_view.bodies);
    if (skinAlone && !character.meshes.empty())
        scene.meshDisplay = scene.meshDisplay == MeshDisplay::Wireframe ? scene.meshDisplay : MeshDisplay::Solid;
    else
        drawShapes(scene, m_stage.bodyFit(), m_view.layer.value_or(BodyLayer::Display), selected);
    if (m_view.layer == BodyLayer::Physics)
        drawJointLimits(scene, m_stage.bodyFit(), m_view.allLimits ? includedBones(character) : selected);
    if (m_view.layer == BodyLayer::Display && (m_view.perceptionBox || m_view.voxels))
        drawPerception(scene);
    if (const auto placed = placement())
        m_gizmo.draw(scene.handles, *placed, camera);
}

void BodyTool::drawPerception(Scene& scene) const
{
    const QColor colour(0x2FBFB4);
    if (m_perceived.of != m_document.snapshot())
        m_perceived = {m_document.snapshot(), perceptionBoxOf(scene.character), perceptionVoxels(scene.character)};
    const Vec3 root = scene.pose[rootBoneOf(scene.character)].translation();
    const auto& [extents, offset] = m_perceived.box;
    if (m_view.perceptionBox)
        drawBoxEdges(scene.onTop, {root + offset - extents / 2, root + offset + extents / 2}, colour);
    if (m_view.voxels)
        drawVoxels(scene.onTop, m_perceived.voxels, root, colour);
}

QString BodyTool::hint() const
{
    return m_simulation.ragdoll() ? tr("Drag a body to pull it. Shift-click pushes, and Escape resets.") : QString();
}

} // namespace rigwright
