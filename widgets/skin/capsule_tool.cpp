#include "widgets/skin/capsule_tool.hpp"

#include "core/skin/mesh_weights.hpp"
#include "core/skin/skin_edits.hpp"
#include "render/bone_display.hpp"
#include "render/camera.hpp"
#include "render/scene.hpp"
#include "widgets/document/document.hpp"
#include "widgets/document/stage.hpp"

#include <algorithm>

namespace rigwright {
namespace {

using Part = CapsuleTool::Part;

double& sizeOfPart(FalloffEnd& end, Part part)
{
    if (part == Part::Cap)
        return end.cap;
    return part == Part::Outer ? end.outer : end.inner;
}

QColor colourOfPart(Part part)
{
    return part == Part::Inner ? QColor(0xFF9A5C) : QColor(0x5CC8FF);
}

} // namespace

bool CapsuleTool::isSelected(BoneIndex bone) const
{
    return std::ranges::count(m_document.selection().bones, bone) > 0;
}

std::vector<CapsuleTool::Handle> CapsuleTool::handles(const Camera& camera) const
{
    const BoneCapsules all = capsulesIn(m_document.character(), m_stage.pose());
    std::vector<Handle> found;
    for (std::size_t i = 0; i < all.bones.size(); ++i) {
        if (!isSelected(all.bones[i]))
            continue;
        const FalloffCapsule& capsule = all.capsules[i];
        const Vec3 axis = capsule.end - capsule.pivot;
        const Vec3 side = sideOf(capsule, camera) * axis.norm();
        const auto addEnd = [&](FalloffEnd BoneSkinning::*which, FalloffEnd end, const Vec3& centre, const Vec3& out) {
            // The radii are on opposite sides, so that neither hides the other when they are equal.
            for (const auto& [part, stretch] : {std::pair<Part, Vec3>(Part::Outer, side),
                                                {Part::Inner, -end.outer * side},
                                                {Part::Cap, end.outer * out}})
                found.push_back({all.bones[i], which, part, centre + sizeOfPart(end, part) * stretch, stretch});
        };
        addEnd(&BoneSkinning::atPivot, capsule.atPivot, capsule.pivot, -axis);
        addEnd(&BoneSkinning::atEnd, capsule.atEnd, capsule.end, axis);
    }
    return found;
}

std::optional<CapsuleTool::Handle> CapsuleTool::handleAt(const Pointer& pointer) const
{
    std::optional<Handle> nearest;
    double leastPixels = 10;
    for (const Handle& handle : handles(pointer.camera)) {
        if (const double pixels = pointer.camera.pixelsToSegment(pointer.pixel, handle.position, handle.position);
            pixels < leastPixels - 0.01) {
            leastPixels = pixels;
            nearest = handle;
        }
    }
    return nearest;
}

bool CapsuleTool::press(const Pointer& pointer)
{
    m_lit = m_held = handleAt(pointer);
    if (m_held)
        m_gizmo.grab(m_held->position, pointer);
    return m_held.has_value();
}

void CapsuleTool::drag(const Pointer& pointer)
{
    if (!m_held)
        return;
    // A cap that points nearly at the viewer would fly off at the least touch.
    const Vec3 seen = rejectFrom(m_held->stretch, pointer.camera.axes().col(2));
    const double squared = std::max({seen.squaredNorm(), m_held->stretch.squaredNorm() / 16, 1e-30});
    const double growth = m_gizmo.drag(pointer).translation.dot(seen) / squared;
    m_document.preview([&](Character& character) {
        return editBoneSkinning(character, std::array{m_held->bone}, [&](BoneSkinning& own) {
            double& size = sizeOfPart(own.*m_held->end, m_held->part);
            size = std::clamp(size + growth, 0.0, m_held->part == Part::Inner ? 1 : largestFalloffShare);
            if (pointer.modifiers.testFlag(Qt::ShiftModifier))
                sizeOfPart(own.atPivot, m_held->part) = sizeOfPart(own.atEnd, m_held->part) = size;
        });
    });
}

void CapsuleTool::release(const Pointer&)
{
    m_held.reset();
    if (m_gizmo.release())
        m_document.commitPreview(QObject::tr("Size Capsule"));
}

void CapsuleTool::hover(const Pointer& pointer)
{
    m_lit = handleAt(pointer);
}

bool CapsuleTool::cancel()
{
    m_held.reset();
    if (!m_gizmo.release())
        return false;
    m_document.abandonPreview();
    return true;
}

void CapsuleTool::paintHeat(Scene& scene) const
{
    const Character& character = scene.character;
    const std::vector<BoneIndex>& selected = m_document.selection().bones;
    if (m_heatMapShown) {
        if (m_paintedMeshes != character.meshes || m_paintedBones != selected) {
            m_paint = heatMap(character, selected);
            m_paintedMeshes = character.meshes;
            m_paintedBones = selected;
        }
        scene.paint = m_paint;
        if (scene.meshDisplay == MeshDisplay::SeeThrough)
            scene.meshDisplay = MeshDisplay::Solid; // Colours cannot be judged through glass.
    }
}

void CapsuleTool::decorate(Scene& scene, const Camera& camera) const
{
    paintHeat(scene);
    const Character& character = scene.character;
    const std::vector<BoneIndex>& selected = m_document.selection().bones;
    const BoneCapsules all = capsulesIn(character, scene.pose);
    QColor faint = scene.backdrop.ink;
    faint.setAlpha(selected.empty() ? 110 : 45);
    for (std::size_t i = 0; i < all.bones.size(); ++i) {
        if (isSelected(all.bones[i])) {
            drawCapsule(scene.handles, all.capsules[i], CapsuleShape::Outer, camera, colourOfPart(Part::Outer), 2);
            drawCapsule(scene.handles, all.capsules[i], CapsuleShape::Inner, camera, colourOfPart(Part::Inner), 2);
        } else if (!character.boneSettings[all.bones[i]].flags.hidden) {
            drawCapsule(scene.inScene, all.capsules[i], CapsuleShape::Outer, camera, faint, 1);
        }
    }
    for (const Handle& handle : handles(camera)) {
        const bool lit = m_lit && m_lit->bone == handle.bone && m_lit->end == handle.end && m_lit->part == handle.part;
        scene.handles.addSphere(handle.position, (lit ? 7 : 5) * camera.metresPerPixelAt(handle.position),
                                lit ? selectionColour() : colourOfPart(handle.part));
    }
}

QString CapsuleTool::hint() const
{
    const Character& character = m_document.character();
    const std::vector<BoneIndex>& selected = m_document.selection().bones;
    if (std::ranges::any_of(selected,
                            [&](BoneIndex bone) { return character.boneSettings[bone].skinning->hasFalloff; }))
        return QObject::tr("Drag a dot to size the capsule. Hold Shift for both ends.");
    return selected.empty() && !character.meshes.empty() ? QObject::tr("Click a bone to see its weights.") : QString();
}

} // namespace rigwright
