#include "widgets/pose/pose_tool.hpp"

#include "core/character/bone_frame.hpp"
#include "core/ik/bone_edits.hpp"
#include "core/ik/goal_edits.hpp"
#include "core/ik/pose_rig.hpp"
#include "core/rig/chain_posing.hpp"
#include "render/bone_display.hpp"
#include "render/camera.hpp"
#include "render/scene.hpp"
#include "widgets/common/icons.hpp"
#include "widgets/document/document.hpp"
#include "widgets/document/stage.hpp"

#include <algorithm>

namespace rigwright {
namespace {

constexpr double handlePixels = 9;
constexpr double effectorPixels = 4;

} // namespace

void PoseTool::setMode(Mode mode)
{
    cancel();
    m_mode = mode;
}

const IkHandle* PoseTool::selectedHandle() const
{
    const auto& nodes = m_document.selection().nodes;
    return nodes.size() == 1 ? m_stage.posed().handleOf(nodes[0]) : nullptr;
}

std::optional<BoneIndex> PoseTool::boneToTurn() const
{
    const IkHandle* handle = selectedHandle();
    return handle && handle->bone == m_document.selection().loneBone() ? std::nullopt
                                                                       : m_document.selection().loneBone();
}

const Handles& PoseTool::handlesOf(BoneIndex bone) const
{
    return m_document.character().boneSettings[bone].posing.handles;
}

std::optional<Gizmo::Placement> PoseTool::placement() const
{
    const IkHandle* handle = selectedHandle();
    const ModelPose& pose = m_stage.posed().solved;
    if (m_mode == Mode::Move && handle)
        return Gizmo::Placement{Gizmo::Mode::Move, handle->position}.within(handlesOf(handle->bone));
    if (m_mode != Mode::Rotate)
        return std::nullopt;
    if (const auto bone = boneToTurn())
        return Gizmo::Placement{Gizmo::Mode::Rotate, pose[*bone].translation(), axesOf(pose[*bone])}.within(
            handlesOf(*bone));
    if (handle)
        return Gizmo::Placement{Gizmo::Mode::Rotate, handle->position, axesOf(pose[handle->bone])}.within(
            handlesOf(handle->bone));
    return std::nullopt;
}

std::vector<const IkHandle*> PoseTool::shownHandles() const
{
    // Ten fingertips would bury the hands, so an effector's handle shows only while its limb is being worked on.
    const Mapping& mapping = m_document.character().mapping;
    const MappingNode* current = m_document.currentNode();
    std::vector<const IkHandle*> shown;
    for (const IkHandle& handle : m_stage.posed().handles) {
        const MappingNode& node = *findNode(mapping, handle.node);
        if (node.type != NodeType::Effector || (current && node.parent == limbOf(mapping, *current).id))
            shown.push_back(&handle);
    }
    return shown;
}

std::vector<std::pair<BoneIndex, Vec3>> PoseTool::chainEnds() const
{
    const std::vector<BoneIndex> bones = attachedChainEnds(m_document.character());
    if (bones.empty() || m_mode != Mode::Move)
        return {};
    const PerBone<BoneExtent> extents = boneExtents(m_document.character());
    std::vector<std::pair<BoneIndex, Vec3>> ends;
    ends.reserve(bones.size());
    for (const BoneIndex bone : bones)
        ends.emplace_back(bone, m_stage.posed().solved[bone] * extents[bone].end);
    return ends;
}

bool PoseTool::press(const Pointer& pointer)
{
    if (m_mode == Mode::Aim)
        return pressToAim(pointer);
    // A handle that is hit squarely comes first, or a fingertip could never be reached through its hand's arrows.
    return pressSwivel(pointer) || pressHandle(pointer) || pressChainEnd(pointer) || pressGizmo(pointer);
}

bool PoseTool::pressGizmo(const Pointer& pointer)
{
    const auto placed = placement();
    if (!placed || !m_gizmo.press(*placed, pointer))
        return false;
    if (m_mode == Mode::Move) {
        startMoving(*selectedHandle());
    } else if (const auto bone = boneToTurn()) {
        m_label = tr("Turn Bone");
        m_edit = [bone, posed = m_stage.posed()](Character& character, const Gizmo::Change& change, const Pointer&) {
            return turnBone(character, posed, *bone, change.rotation);
        };
    } else {
        m_label = tr("Turn Goal");
        m_edit = [handle = *selectedHandle()](Character& character, const Gizmo::Change& change, const Pointer&) {
            return turnGoal(character, handle, change.winding);
        };
    }
    return true;
}

bool PoseTool::pressSwivel(const Pointer& pointer)
{
    const IkHandle* handle = selectedHandle();
    if (m_mode == Mode::Select || !handle || !handle->swivelPoint ||
        pointer.pixelsTo(*handle->swivelPoint) > handlePixels)
        return false;
    m_gizmo.grab(*handle->swivelPoint, pointer);
    m_label = tr("Swivel Limb");
    m_edit = [start = *handle](Character& character, const Gizmo::Change& change, const Pointer&) {
        return swivelGoal(character, start, *start.swivelPoint + change.translation);
    };
    return true;
}

bool PoseTool::pressHandle(const Pointer& pointer)
{
    const std::vector<const IkHandle*> handles = shownHandles();
    const auto distance = [&](const IkHandle* handle) { return pointer.pixelsTo(handle->position); };
    const auto nearest = std::ranges::min_element(handles, {}, distance);
    if (nearest == handles.end())
        return false;
    const IkHandle handle = **nearest;
    const bool effector = findNode(m_document.character().mapping, handle.node)->type == NodeType::Effector;
    if (distance(&handle) > (effector ? effectorPixels : handlePixels) + 2)
        return false;
    m_document.selectNodes({handle.node});
    if (const FreeAxes& free = handlesOf(handle.bone).move; m_mode == Mode::Move && free != FreeAxes()) {
        m_gizmo.grab(handle.position, pointer, free);
        startMoving(handle);
    }
    return true;
}

bool PoseTool::pressChainEnd(const Pointer& pointer)
{
    const auto ends = chainEnds();
    const auto distance = [&](const auto& end) { return pointer.pixelsTo(end.second); };
    const auto nearest = std::ranges::min_element(ends, {}, distance);
    if (nearest == ends.end() || distance(*nearest) > handlePixels + 2)
        return false;
    m_document.selectBones({nearest->first});
    m_gizmo.grab(nearest->second, pointer, handlesOf(nearest->first).move);
    m_label = tr("Pull Chain");
    m_edit = [end = *nearest, posed = m_stage.posed()](Character& character, const Gizmo::Change& change,
                                                       const Pointer&) {
        return change.translation.isZero()
                   ? Status()
                   : reachWithChain(character, posed, end.first, end.second + change.translation);
    };
    return true;
}

void PoseTool::startMoving(const IkHandle& handle)
{
    m_label = tr("Move Goal");
    m_edit = [handle](Character& character, const Gizmo::Change& change, const Pointer&) {
        return moveGoal(character, handle, handle.position + change.translation);
    };
}

bool PoseTool::pressToAim(const Pointer& pointer)
{
    const auto bone = m_document.selection().loneBone();
    if (!bone || handlesOf(*bone).turn != allAxes ||
        (!pointer.bones.empty() && std::ranges::count(pointer.bones, *bone) == 0))
        return false;
    const Vec3 target = aimPointOf(*bone, pointer.camera);
    m_gizmo.grab(target, pointer);
    m_label = tr("Aim Bone");
    m_edit = [this, bone, target](Character& character, const Gizmo::Change& change, const Pointer& now) {
        character = m_document.character(); // Roll history goes on from the last step, not from the drag's start.
        const AimRoll roll = now.modifiers.testFlag(Qt::ControlModifier) ? AimRoll::Least : AimRoll::ByMethod;
        return aimBone(character, m_stage.posed(), *bone, target + change.translation, roll);
    };
    return true;
}

Vec3 PoseTool::aimPointOf(BoneIndex bone, const Camera& camera) const
{
    const Affine& frame = m_stage.posed().solved[bone];
    const Vec3 along = directionOr(frame.linear() * directionInBone(m_document.character(), bone), Vec3::UnitY());
    return frame.translation() + along * 90 * camera.metresPerPixelAt(frame.translation());
}

void PoseTool::decorate(Scene& scene, const Camera& camera) const
{
    const auto ring = [&](const Vec3& centre, double pixels, const QColor& colour) {
        scene.onTop.addCircle(centre, camera.axes().col(2), pixels * camera.metresPerPixelAt(centre), colour, 2);
    };
    const Mapping& mapping = scene.character.mapping;
    for (const IkHandle* handle : shownHandles()) {
        const MappingNode& node = *findNode(mapping, handle->node);
        const QColor colour = colourOf(useOf(node.type, limbOf(mapping, node).side));
        ring(handle->position, node.type == NodeType::Effector ? effectorPixels : handlePixels, colour);
        if (handle->pinned)
            ring(handle->position, handlePixels + 4, colour);
        if (handle->hasGoal)
            scene.onTop.addLine(handle->end, handle->position, colour);
    }
    for (const auto& [bone, end] : chainEnds())
        ring(end, handlePixels, selectionColour());
    if (const IkHandle* handle = selectedHandle();
        handle && handle->swivelPoint && m_mode != Mode::Select && m_mode != Mode::Aim) {
        scene.onTop.addLine((handle->root + handle->end) / 2, *handle->swivelPoint, selectionColour(), 1);
        scene.onTop.addSphere(*handle->swivelPoint, 6 * camera.metresPerPixelAt(*handle->swivelPoint),
                              selectionColour());
    }
    if (const auto bone = m_document.selection().loneBone(); bone && m_mode == Mode::Aim)
        scene.onTop.addArrow(m_stage.posed().solved[*bone].translation(), aimPointOf(*bone, camera), selectionColour());
    if (const auto placed = placement())
        m_gizmo.draw(scene.handles, *placed, camera);
}

QString PoseTool::hint() const
{
    if (const auto bone = m_document.selection().loneBone();
        m_mode == Mode::Aim && bone && handlesOf(*bone).turn != allAxes)
        return tr("This bone has a locked turn, so it cannot be aimed.");
    if (m_mode == Mode::Aim)
        return m_document.selection().loneBone() ? tr("Drag to aim the bone. Hold Ctrl for the least roll.")
                                                 : tr("Click one bone to aim it.");
    if (m_mode == Mode::Select || placement())
        return {};
    if (m_stage.posed().handles.empty() && m_mode == Mode::Move && chainEnds().empty())
        return tr("Only mapped parts and chains of attached bones can be pulled.");
    return m_mode == Mode::Move ? tr("Drag a ring to pull on the character.")
                                : tr("Click a ring or a bone to turn it.");
}

} // namespace rigwright
