#include "widgets/motion/motion_workspace.hpp"

#include "core/motion/made_clip.hpp"
#include "widgets/document/background_evaluation.hpp"
#include "widgets/document/stage.hpp"
#include "widgets/motion/behaviour_panel.hpp"
#include "widgets/motion/clip_edit_panel.hpp"
#include "widgets/motion/clip_list.hpp"
#include "widgets/motion/crowd_panel.hpp"
#include "widgets/motion/crowd_view.hpp"
#include "widgets/motion/figures_panel.hpp"
#include "widgets/motion/posture_panel.hpp"
#include "widgets/motion/record_panel.hpp"
#include "widgets/motion/recorder.hpp"
#include "widgets/motion/retarget_panel.hpp"
#include "widgets/motion/timeline.hpp"
#include "widgets/viewport/viewport.hpp"

#include <QActionGroup>
#include <QSplitter>
#include <QTabBar>
#include <QTabWidget>

namespace rigwright {
namespace {

enum Page { ClipsPage, BehavioursPage, CrowdPage };
enum ClipPage { EditPage, RetargetPage, PosturePage, RecordPage, FiguresPage };

} // namespace

MotionWorkspace::MotionWorkspace(const PageContext& context, QWidget* page)
    : Workspace(page),
      m_context(context),
      m_clips(new ClipActions(context, page)),
      m_recorder(new Recorder(*m_clips, this)),
      m_tool(*m_clips),
      m_poseTools(new QActionGroup(this)),
      m_crowd(new CrowdView(context.stage, &context.viewport)),
      m_pages(new QTabWidget),
      m_clipPages(new QTabWidget)
{
    makeViewActions();
    makePoseTools();
    m_timeline = new Timeline(*m_clips, {m_trails, m_source, m_recorder->record});
    m_timeline->setParent(&context.viewport);
    m_timeline->hide();
    m_crowd->hide();
    buildPanel();

    for (const QTabWidget* tabs : {m_pages, m_clipPages})
        connect(tabs, &QTabWidget::currentChanged, this, &MotionWorkspace::dressViewport);
    connect(m_recorder, &Recorder::changed, this, [this] {
        if (m_active || !m_recorder->isRecording())
            showPage(ClipsPage, RecordPage);
        dressViewport();
    });
    for (const QAction* action : {m_recorder->start, m_recorder->key})
        connect(action, &QAction::triggered, this, [this] { showPage(ClipsPage, RecordPage); });
    connect(m_clips, &ClipActions::broughtIn, this, [this](std::size_t count) {
        if (constexpr std::size_t mostInPanel = 8; count > mostInPanel)
            m_library->setChecked(true);
        if (!m_active || m_pages->currentIndex() != CrowdPage)
            showPage(ClipsPage, RetargetPage);
    });
    connect(m_clips, &ClipActions::currentChanged, this, &MotionWorkspace::followSource);
    connect(&context.document, &Document::changed, this, &MotionWorkspace::followSource);
    followSource();
}

QString MotionWorkspace::manualPage() const
{
    return m_pages->currentIndex() == CrowdPage ? "crowd.md" : "motion.md";
}

QWidget* MotionWorkspace::panel() const
{
    return m_pages;
}

void MotionWorkspace::makeViewActions()
{
    const auto toggle = [this](const ActionSpec& spec, bool MotionView::*shown) {
        QAction* action = makeAction(this, spec, [this, shown] {
            m_tool.view().*shown = !(m_tool.view().*shown);
            followSource();
            m_context.viewport.redraw();
            if (!m_active)
                emit wanted();
        });
        action->setCheckable(true);
        return action;
    };
    m_trails = toggle({"showTrails",
                       tr("Tra&ils"),
                       "trails",
                       {},
                       tr("The paths of the selected joints, or else of the hands and feet.")},
                      &MotionView::trails);
    m_source = toggle({"showSource",
                       tr("&Source Side by Side"),
                       "side-by-side",
                       {},
                       tr("Play the clip on the rig that it came from, beside this one.")},
                      &MotionView::source);
}

void MotionWorkspace::makePoseTools()
{
    const auto add = [this](const ActionSpec& spec, PoseTool::Mode mode) {
        QAction* action = m_poseTools->addAction(makeAction(this, spec, [this, mode] {
            m_tool.poseTool().setMode(mode);
            m_context.viewport.redraw();
        }));
        action->setCheckable(true);
        action->setChecked(mode == PoseTool::Mode::Move);
    };
    add({"moveToKey", tr("Move"), "tool-move", Qt::Key_W, tr("Drag a hand, foot, head, finger or the pelvis.")},
        PoseTool::Mode::Move);
    add({"rotateToKey", tr("Rotate"), "tool-rotate", Qt::Key_E, tr("Turn a goal, or a single bone.")},
        PoseTool::Mode::Rotate);
    m_poseTools->setEnabled(false); // Other workspaces have the same keys.
}

void MotionWorkspace::buildPanel()
{
    m_clipPages->addTab(scrolling(new ClipEditPanel(*m_clips)), tr("Edit"));
    m_clipPages->addTab(scrolling(new RetargetPanel(*m_clips)), tr("Retarget"));
    m_clipPages->addTab(scrolling(new PosturePanel(*m_clips, m_poseTools->actions())), tr("Posture"));
    m_clipPages->addTab(scrolling(new RecordPanel(*m_clips, *m_recorder, m_poseTools->actions())), tr("Record"));
    m_clipPages->addTab(new FiguresPanel(*m_clips), tr("Figures"));
    m_clipPages->tabBar()->setProperty("narrow", true);
    auto* clips = new QSplitter(Qt::Vertical);
    clips->setHandleWidth(1);
    clips->setChildrenCollapsible(false);
    m_library = makeAction(
        this,
        {"showLibrary", tr("Clip Librar&y"), "layout", {}, tr("Widen the clip list, to show each clip's figures.")},
        [this] {
            if (!m_active)
                emit wanted();
        });
    m_library->setCheckable(true);
    m_libraryRoom = holding(new QVBoxLayout);
    m_libraryRoom->layout()->setContentsMargins({});
    auto* list = new ClipList(*m_clips, m_library);
    connect(m_library, &QAction::toggled, this, [this, clips, list](bool wide) {
        if (wide)
            m_libraryRoom->layout()->addWidget(list);
        else
            clips->insertWidget(0, list);
        clips->setSizes({300, 700});
        emit editorToggled();
    });
    clips->addWidget(list);
    clips->addWidget(m_clipPages);
    clips->setSizes({300, 700});

    auto* behaviours = new BehaviourPanel(*m_clips);
    m_pages->addTab(clips, tr("Clips"));
    m_pages->addTab(scrolling(behaviours), tr("Behaviours"));
    m_pages->addTab(scrolling(new CrowdPanel(*m_clips, *m_crowd)), tr("Crowd"));
    for (const QAction* action : behaviours->menuActions())
        connect(action, &QAction::triggered, this, [this] { showPage(BehavioursPage); });

    QAction* remake = makeAction(
        this, {"remakeClips", tr("Bring Clips Up to Date"), {}, {}, tr("Needed only after you have cancelled it.")},
        [this] { m_context.evaluation.catchUp(); });
    QAction* crowd = makeAction(this, {"showCrowd", tr("Show a Cro&wd")}, [this] { showPage(CrowdPage); });
    const ClipActions& c = *m_clips;
    m_actions << c.add << c.addFolder << m_library << c.walk << c.duplicate << c.relink << c.correctSource
              << c.resetSource << c.remove << remake << makeSeparator(this) << c.trim << c.untrim << c.cycle
              << c.resetContacts << makeSeparator(this) << behaviours->menuActions() << makeSeparator(this)
              << m_recorder->start << m_recorder->key << m_recorder->unkey << m_recorder->record << m_recorder->fall
              << makeSeparator(this) << m_trails << m_source << crowd << makeSeparator(this)
              << m_timeline->menuActions();
    m_clipPages->addActions(m_poseTools->actions());
}

void MotionWorkspace::showPage(int page, std::optional<int> clipPage)
{
    m_pages->setCurrentIndex(page);
    m_clipPages->setCurrentIndex(clipPage.value_or(m_clipPages->currentIndex()));
    if (!m_active)
        emit wanted();
}

void MotionWorkspace::setActive(bool active)
{
    m_active = active;
    m_tool.cancel();
    m_context.viewport.setTool(active ? &m_tool : nullptr);
    if (!active)
        m_context.stage.showTestPose(false);
    dressViewport();
    followSource();
    // The first clip is put on for a start, and taken off again if the user has not touched it.
    Stage& stage = m_context.stage;
    if (std::exchange(m_offeredFirstClip, active && !stage.moment() && !m_recorder->isRecording()) &&
        stage.moment() == ClipTime() && !stage.isPlaying())
        stage.setMoment(std::nullopt);
    if (m_offeredFirstClip)
        stage.setMoment(ClipTime());
}

void MotionWorkspace::dressViewport()
{
    const int page = m_active && m_pages->currentIndex() == ClipsPage ? m_clipPages->currentIndex() : EditPage;
    const bool posing = page == RecordPage || page == PosturePage;
    if (!posing)
        m_tool.cancel();
    m_tool.view().posing = posing;
    m_tool.view().recording = m_recorder->isRecording();
    m_poseTools->setEnabled(posing);
    m_recorder->key->setShortcut(page == RecordPage ? QKeySequence(Qt::Key_K) : QKeySequence());
    if (m_active)
        m_context.stage.showTestPose(posing);
    // While it records, the button that stops it goes along to the other workspaces.
    m_context.viewport.setFooter(m_active || m_recorder->isRecording() ? m_timeline : nullptr);
    m_context.viewport.setStandIn(m_active && m_pages->currentIndex() == CrowdPage ? m_crowd : nullptr);
}

void MotionWorkspace::followSource()
{
    const MadeClip* made = m_clips->made();
    enableUnless(*m_source, made != nullptr && made->retargeted ? QString() : tr("Choose a clip that is retargeted."));
    const Bounds bounds = m_active ? m_tool.placeSource() : Bounds();
    if (bounds.min() != m_sourceBounds.min() || bounds.max() != m_sourceBounds.max())
        m_context.viewport.setCompanionBounds(m_sourceBounds = bounds);
}

} // namespace rigwright
