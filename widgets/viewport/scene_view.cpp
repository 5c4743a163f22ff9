#include "widgets/viewport/scene_view.hpp"

#include "core/character/skinning.hpp"
#include "render/body_display.hpp"
#include "render/bone_display.hpp"
#include "render/guides.hpp"
#include "render/scene_renderer.hpp"
#include "widgets/common/theme.hpp"
#include "widgets/document/document.hpp"
#include "widgets/document/stage.hpp"
#include "widgets/skeleton/bone_menu.hpp"
#include "widgets/viewport/annotations.hpp"
#include "widgets/viewport/gl_canvas.hpp"

#include <QApplication>
#include <QMouseEvent>
#include <QPainter>

#include <algorithm>
#include <cmath>

namespace rigwright {

SceneView::SceneView(Document& document, Stage& stage, const ViewOptions& options, QWidget* parent)
    : QWidget(parent),
      m_document(document),
      m_stage(stage),
      m_options(options),
      m_framedSpace(document.character().space)
{
    setObjectName("sceneView");
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setMinimumSize(200, 160);
    connect(&stage, &Stage::changed, this, &SceneView::followStage);
    connect(&document, &Document::selectionChanged, this, &SceneView::redraw);
}

void SceneView::setView(StandardView view)
{
    m_camera.setView(view);
    frameAll();
    emit viewChanged();
}

void SceneView::frameAll()
{
    const Character& character = m_document.character();
    Bounds bounds;
    // A fallen ragdoll will stand up again, so the view takes in both poses.
    for (const ModelPose* pose : {&m_stage.pose(), &m_stage.posed().bones}) {
        bounds.extend(boneBounds(character.skeleton, *pose, includedBones(character)));
        for (const Mesh& mesh : character.meshes)
            bounds.extend(roughSkinBounds(mesh, *pose, characterFromSource(character.space)));
    }
    if (!m_companion.isEmpty())
        bounds.extend(m_companion.translated(footing()));
    if (bounds.diagonal().isZero()) // A lone joint, as in a new character: leave room to build a person on it.
        bounds = Bounds(bounds.min() - Vec3(1, 0.1, 1), bounds.max() + Vec3(1, 2, 1));
    m_camera.frame(bounds);
    m_keepsFramed = true;
    redraw();
}

void SceneView::frameSelection()
{
    if (m_document.selection().bones.empty()) {
        frameAll();
        return;
    }
    const Bounds bones = boneBounds(m_document.character().skeleton, m_stage.pose(), m_document.selection().bones);
    const Vec3 margin = Vec3::Constant(0.06 * m_stage.size());
    m_camera.frame({bones.min() - margin, bones.max() + margin});
    m_keepsFramed = false;
    redraw();
}

void SceneView::setTool(ViewportTool* tool)
{
    if (m_drag == Drag::Tool)
        m_drag = Drag::None;
    m_tool = tool;
    redraw();
}

void SceneView::setCompanionBounds(const Bounds& bounds)
{
    m_companion = bounds;
    frameAll();
}

GlCanvas* SceneView::canvas() const
{
    return findChild<GlCanvas*>();
}

void SceneView::showEvent(QShowEvent*)
{
    if (auto* shared = window()->findChild<GlCanvas*>(); shared != nullptr && shared != canvas())
        shared->lendTo(*this, std::bind_front(&SceneView::draw, this));
}

void SceneView::hideEvent(QHideEvent* event)
{
    if (GlCanvas* lent = canvas(); lent != nullptr && !event->spontaneous())
        lent->takeBack();
}

void SceneView::redraw()
{
    if (GlCanvas* lent = canvas())
        lent->update();
}

QImage SceneView::grabFramebuffer()
{
    return canvas() != nullptr ? canvas()->grabFramebuffer() : QImage();
}

void SceneView::draw(SceneRenderer& renderer, GlCanvas& surface)
{
    const Character& character = m_document.character();
    const Selection& selection = m_document.selection();
    Scene scene{.character = character,
                .pose = m_stage.pose(),
                .blendShapeWeights = m_stage.posed().blendShapeWeights,
                .backdrop = themeBackdrop(),
                .meshDisplay = m_options.skeletonShapes ? MeshDisplay::Hidden : m_options.mesh,
                .showGround = m_options.ground,
                .size = m_stage.size(),
                .hiddenMeshes = m_stage.hiddenMeshes()};
    if (m_options.skeletonShapes)
        drawShapes(scene, m_stage.bodyFit(), BodyLayer::Display, selection.bones);
    else if (m_options.bones)
        BoneDisplay(character, scene.pose, scene.size).draw(scene.onTop, m_document.uses(), selection.bones);
    if (m_options.ikPlanes && !m_options.skeletonShapes)
        drawIkPlanes(scene.onTop, character, scene.pose, selection.nodes);
    if (m_options.axes)
        drawCharacterAxes(scene.inScene, footing() + Vec3::UnitY() * 0.002 * scene.size, 0.11 * scene.size);
    if (m_tool)
        m_tool->decorate(scene, m_camera);
    if (const StandardView view = m_camera.view();
        scene.showGround && (view == StandardView::Front || view == StandardView::Side)) {
        // Seen edge on, the ground itself has no thickness.
        const Vec3 centre = rejectFrom(m_camera.target(), Vec3::UnitY());
        const Vec3 across = m_camera.axes().col(0) * width() * m_camera.metresPerPixelAt(centre);
        scene.handles.addLine(centre - across, centre + across, scene.backdrop.ink, 1);
    }
    renderer.draw(scene, m_camera);

    QPainter painter(&surface);
    painter.setRenderHint(QPainter::Antialiasing);
    if (m_options.bones) {
        paintLandmarks(painter, m_camera, character, scene.pose, palette().text().color());
        paintBoneLabels(painter, m_camera, character, scene.pose, selection.bones);
    }
    if (m_options.axes)
        paintCompass(painter, m_camera, scene.backdrop.ink);
    if (const auto& fault = renderer.fault())
        paintHint(painter, m_camera, tr("The 3D view cannot be drawn: %1").arg(*fault));
    else if (m_tool)
        paintHint(painter, m_camera, m_tool->hint());
}

void SceneView::resizeEvent(QResizeEvent* event)
{
    m_camera.resize(size());
    if (GlCanvas* lent = canvas())
        lent->resize(size());
    if (m_keepsFramed)
        frameAll();
    QWidget::resizeEvent(event);
}

Vec3 SceneView::footing() const
{
    const MappingNode* pelvis = findPelvis(m_document.character().mapping);
    const BoneIndex bone = pelvis && pelvis->extension ? pelvis->extension->first : BoneIndex();
    return rejectFrom(m_stage.pose()[bone].translation(), Vec3::UnitY());
}

void SceneView::followStage()
{
    const std::optional<Vec3> standing = m_stage.moment() ? std::optional(footing()) : std::nullopt;
    SourceSpace space = m_document.character().space;
    space.groundHeight = m_framedSpace.groundHeight; // A nudge of the ground should not move the camera.
    if (space != m_framedSpace || standing.has_value() != m_followed.has_value())
        frameAll();
    else if (standing && m_drag != Drag::Tool)   // Or the view would chase a dragged pelvis.
        m_camera.shift(*standing - *m_followed); // A clip that travels would soon walk out of view.
    m_framedSpace = space;
    m_followed = standing;
    redraw();
}

std::vector<BoneIndex> SceneView::bonesAt(QPointF pixel) const
{
    const Ray ray = m_camera.rayThrough(pixel);
    if (std::vector<BoneIndex> drawn = m_tool ? m_tool->bonesAlong(ray) : std::vector<BoneIndex>(); !drawn.empty())
        return drawn;
    if (m_options.skeletonShapes)
        return bonesHit(posedShapes(m_document.character(), m_stage.bodyFit(), BodyLayer::Display, m_stage.pose()),
                        ray.origin, ray.direction);
    if (!m_options.bones)
        return {};
    return BoneDisplay(m_document.character(), m_stage.pose(), m_stage.size()).bonesAt(m_camera, pixel);
}

void SceneView::mousePressEvent(QMouseEvent* event)
{
    if (m_drag != Drag::None)
        return;
    m_lastPixel = event->position();
    const bool left = event->button() == Qt::LeftButton;
    if (event->button() == Qt::MiddleButton)
        m_drag = Drag::Pan;
    else if (event->modifiers().testFlag(Qt::AltModifier))
        m_drag = left ? Drag::Orbit : Drag::Dolly;
    else if (left && m_tool != nullptr &&
             m_tool->press({m_camera, m_lastPixel, event->modifiers(), bonesAt(m_lastPixel)}))
        m_drag = m_tool ? Drag::Tool : Drag::None; // A tool may put itself away.
    else
        m_drag = Drag::Click;
    redraw();
}

void SceneView::mouseMoveEvent(QMouseEvent* event)
{
    const QPointF pixel = event->position();
    if (m_drag == Drag::Click) {
        if ((pixel - m_lastPixel).manhattanLength() < QApplication::startDragDistance())
            return;
        // Many window managers keep Alt-drag for themselves, so a plain drag moves the camera too.
        m_drag = event->buttons().testFlag(Qt::LeftButton) ? Drag::Orbit : Drag::Dolly;
    }
    if (m_drag == Drag::Tool)
        m_tool->drag({m_camera, pixel, event->modifiers(), {}});
    else if (m_drag != Drag::None)
        moveCamera(pixel - m_lastPixel);
    else if (m_tool)
        m_tool->hover({m_camera, pixel, event->modifiers(), bonesAt(pixel)});
    m_lastPixel = pixel;
    if (m_tool)
        redraw();
}

void SceneView::moveCamera(QPointF pixels)
{
    if (m_drag == Drag::Orbit)
        m_camera.orbit(pixels);
    else if (m_drag == Drag::Pan)
        m_camera.pan(pixels);
    else
        m_camera.dolly(std::exp(-(pixels.x() + pixels.y()) / 200));
    m_keepsFramed = false;
    emit viewChanged();
    redraw();
}

void SceneView::mouseReleaseEvent(QMouseEvent* event)
{
    if (event->buttons() != Qt::NoButton)
        return;
    const Drag drag = std::exchange(m_drag, Drag::None);
    if (drag == Drag::Tool)
        m_tool->release({m_camera, event->position(), event->modifiers(), {}});
    else if (drag == Drag::Click)
        click(*event);
    redraw();
}

void SceneView::click(const QMouseEvent& event)
{
    const std::vector<BoneIndex> hits = bonesAt(event.position());
    std::vector<BoneIndex> selected = m_document.selection().bones;
    if (event.button() == Qt::RightButton) {
        const auto chosen = std::ranges::find_first_of(hits, selected);
        if (!hits.empty() && chosen == hits.end())
            m_document.selectBones({hits[0]});
        if (!hits.empty())
            showBoneMenu(m_document, chosen == hits.end() ? hits[0] : *chosen, this, event.globalPosition().toPoint());
        return;
    }
    if (event.modifiers().testAnyFlags(Qt::ShiftModifier | Qt::ControlModifier)) {
        if (!hits.empty() && std::erase(selected, hits[0]) == 0)
            selected.push_back(hits[0]);
    } else if (hits.empty()) {
        selected.clear();
    } else {
        // Clicking again steps through the bones that share the spot.
        const auto current = selected.size() == 1 ? std::ranges::find(hits, selected[0]) : hits.end();
        selected = {hits.end() - current > 1 ? current[1] : hits[0]};
    }
    m_document.selectBones(std::move(selected));
}

void SceneView::wheelEvent(QWheelEvent* event)
{
    m_camera.dolly(std::exp(-event->angleDelta().y() / 800.0));
    m_keepsFramed = false;
    redraw();
}

void SceneView::keyPressEvent(QKeyEvent* event)
{
    if (event->key() != Qt::Key_Escape || !m_tool || !m_tool->cancel()) {
        QWidget::keyPressEvent(event);
        return;
    }
    m_drag = Drag::None;
    redraw();
}

} // namespace rigwright
