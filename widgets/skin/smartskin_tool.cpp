#include "widgets/skin/smartskin_tool.hpp"

#include "core/ik/bone_edits.hpp"
#include "core/ik/pose_rig.hpp"
#include "core/skin/smartskin.hpp"
#include "core/skin/smartskin_edits.hpp"
#include "render/bone_display.hpp"
#include "render/camera.hpp"
#include "render/scene.hpp"
#include "widgets/common/text.hpp"
#include "widgets/document/document.hpp"
#include "widgets/document/stage.hpp"
#include "widgets/skin/skin_focus.hpp"

namespace rigwright {
namespace {

Affine motionOfDrag(const Gizmo::Placement& placement, const Gizmo::Change& change)
{
    const Mat3 scaling = placement.axes * change.scale.asDiagonal() * placement.axes.transpose();
    Affine motion = Affine::Identity();
    motion.linear() = change.rotation.toRotationMatrix() * scaling;
    motion.translation() = placement.origin + change.translation - motion.linear() * placement.origin;
    return motion;
}

} // namespace

SmartskinTool::SmartskinTool(Document& document, const Stage& stage, const SkinFocus& focus)
    : GizmoTool(document), m_stage(stage), m_focus(focus)
{
}

void SmartskinTool::setMode(Mode mode)
{
    cancel();
    m_mode = mode;
}

void SmartskinTool::setReach(double share)
{
    m_reach = share;
    m_paint.clear();
}

void SmartskinTool::forgetSkin()
{
    m_skin.reset();
    if (!m_edit)
        m_paint.clear();
}

std::optional<BoneIndex> SmartskinTool::ownBone() const
{
    const auto smartskin = m_focus.smartskin();
    return smartskin ? std::optional(m_document.character().skin->smartskins[*smartskin].bone) : std::nullopt;
}

std::optional<BoneIndex> SmartskinTool::otherBone() const
{
    const auto& bones = m_document.selection().bones;
    return bones.size() == 1 && bones[0] != ownBone() ? std::optional(bones[0]) : std::nullopt;
}

bool SmartskinTool::isAtRest() const
{
    return !canKeyPose(m_document.character(), m_stage.posed(), *m_focus.smartskin());
}

const ShownSkin& SmartskinTool::skin() const
{
    if (!m_skin)
        m_skin.emplace(m_document.character(), m_stage.posed(), m_stage.hiddenMeshes());
    return *m_skin;
}

std::vector<GrabbedVertex> SmartskinTool::grabbed() const
{
    return skin().grab(m_picked, m_reach * m_stage.size());
}

std::optional<Gizmo::Placement> SmartskinTool::placement() const
{
    const auto own = ownBone();
    if (!own)
        return std::nullopt;
    const Posed& posed = m_stage.posed();
    const auto& settings = m_document.character().boneSettings;
    if (m_mode == Mode::Turn)
        return Gizmo::Placement{Gizmo::Mode::Rotate, posed.solved[*own].translation(), axesOf(posed.solved[*own])}
            .within(settings[*own].posing.handles);
    if (isAtRest())
        return std::nullopt;
    if (m_mode == Mode::Vertices) {
        if (m_picked.empty() || !skin().contains(m_picked.back()))
            return std::nullopt;
        return Gizmo::Placement{Gizmo::Mode::Move, skin()[m_picked.back()]};
    }
    const auto other = otherBone();
    if (!other)
        return std::nullopt;
    const auto mode = static_cast<Gizmo::Mode>(toSize(m_mode) - toSize(Mode::MoveBone));
    return Gizmo::Placement{mode, posed.bones[*other].translation(), axesOf(posed.bones[*other])}.within(
        settings[*other].posing.handles);
}

bool SmartskinTool::press(const Pointer& pointer)
{
    const auto placed = placement();
    const bool adding = m_mode == Mode::Vertices && pointer.modifiers.testFlag(Qt::ShiftModifier);
    if (placed && !adding && m_gizmo.press(*placed, pointer)) {
        startEdit(*placed);
        return true;
    }
    return m_mode == Mode::Vertices && ownBone() && !isAtRest() && pickVertex(pointer);
}

bool SmartskinTool::pickVertex(const Pointer& pointer)
{
    const Ray ray = pointer.camera.rayThrough(pointer.pixel);
    const auto hit = skin().pick(ray.origin, ray.direction);
    if (!hit)
        return false;
    m_paint.clear();
    const bool wasPicked = std::erase(m_picked, *hit) > 0;
    if (pointer.modifiers.testFlag(Qt::ShiftModifier)) {
        if (!wasPicked)
            m_picked.push_back(*hit);
        return true;
    }
    if (!wasPicked)
        m_picked.clear();
    m_picked.push_back(*hit);
    m_gizmo.grab(skin()[*hit], pointer);
    startEdit({});
    return true;
}

void SmartskinTool::startEdit(const Gizmo::Placement& placement)
{
    const std::size_t smartskin = *m_focus.smartskin();
    const Posed& now = m_stage.posed();
    if (m_mode == Mode::Turn) {
        m_label = QObject::tr("Turn Bone");
        m_edit = [posed = now, moment = m_stage.moment(),
                  bone = *ownBone()](Character& character, const Gizmo::Change& change, const Pointer&) {
            releaseGoalOver(character, posed, moment, bone);
            return turnBone(character, posed, bone, change.rotation);
        };
    } else if (m_mode == Mode::Vertices) {
        paintGrab();
        m_label = QObject::tr("Move Vertices in Key");
        m_edit = [smartskin, posed = now, vertices = grabbed()](Character& character, const Gizmo::Change& change,
                                                                const Pointer&) {
            return moveVertices(character, posed, smartskin, vertices, change.translation);
        };
    } else {
        m_label = QObject::tr("Move Bone in Key");
        m_edit = [smartskin, placement, posed = now, bone = *otherBone()](Character& character,
                                                                          const Gizmo::Change& change, const Pointer&) {
            return moveOtherBone(character, posed, smartskin, bone, motionOfDrag(placement, change));
        };
    }
}

bool SmartskinTool::cancel()
{
    if (GizmoTool::cancel())
        return true;
    return !std::exchange(m_picked, {}).empty();
}

void SmartskinTool::paintGrab() const
{
    if (!m_paint.empty())
        return;
    const std::vector<Mesh>& meshes = m_document.character().meshes;
    m_paint.resize(meshes.size());
    for (const auto& [place, share] : grabbed()) {
        m_paint[place.mesh].resize(meshes[place.mesh].geometry->positions.size(), {0.5F, 0.5F, 0.52F});
        const auto strength = static_cast<float>(share);
        m_paint[place.mesh][place.vertex] = {0.5F + 0.5F * strength, 0.5F - 0.2F * strength, 0.52F * (1 - strength)};
    }
}

void SmartskinTool::decorate(Scene& scene, const Camera& camera) const
{
    const auto placed = placement();
    if (m_mode == Mode::Vertices && scene.meshDisplay == MeshDisplay::SeeThrough)
        scene.meshDisplay = MeshDisplay::Solid; // A shape cannot be judged through glass.
    if (m_mode == Mode::Vertices && placed) {
        paintGrab();
        scene.paint = m_paint;
        for (const VertexPlace place : m_picked)
            if (skin().contains(place))
                scene.handles.addSphere(skin()[place], 3 * camera.metresPerPixelAt(skin()[place]), selectionColour());
    }
    if (placed)
        m_gizmo.draw(scene.handles, *placed, camera);
}

QString SmartskinTool::hint() const
{
    const auto own = ownBone();
    if (!own)
        return QObject::tr("Select the bone whose bending needs a correction, and add a smartskin.");
    const QString name = toQt(m_document.character().skeleton[*own].name);
    if (isAtRest())
        return QObject::tr("Turn %1 to where the skin looks wrong.").arg(name);
    if (m_mode == Mode::Turn)
        return QObject::tr("Now move vertices (V) or another bone (W) to key them to this rotation.");
    if (m_mode == Mode::Vertices)
        return QObject::tr("Drag the skin. Shift-click picks more vertices.");
    return otherBone() ? QString() : QObject::tr("Click a bone other than %1.").arg(name);
}

} // namespace rigwright
