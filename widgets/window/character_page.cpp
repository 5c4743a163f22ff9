#include "widgets/window/character_page.hpp"

#include "core/sketch/figure.hpp"
#include "widgets/body/body_workspace.hpp"
#include "widgets/common/controls.hpp"
#include "widgets/document/background_evaluation.hpp"
#include "widgets/document/document.hpp"
#include "widgets/document/stage.hpp"
#include "widgets/map/map_workspace.hpp"
#include "widgets/motion/motion_workspace.hpp"
#include "widgets/rig/rig_workspace.hpp"
#include "widgets/skeleton/skeleton_tree.hpp"
#include "widgets/sketch/sketch_workspace.hpp"
#include "widgets/viewport/viewport.hpp"
#include "widgets/window/problems_panel.hpp"
#include "widgets/window/readings_banner.hpp"
#include "widgets/window/source_banner.hpp"
#include "widgets/window/toast.hpp"

#include <QSettings>
#include <QShowEvent>
#include <QSplitter>
#include <QStackedWidget>

namespace rigwright {
namespace {

constexpr int treeWidth = 232;
constexpr int panelWidth = 270;

std::vector<Workspace*> makeWorkspaces(const PageContext& context, QWidget* page)
{
    return {new MapWorkspace(context, page), new BodyWorkspace(context, page), new RigWorkspace(context, page),
            new MotionWorkspace(context, page), new SketchWorkspace(context, page)};
}

QSplitter* makeSplitter(Qt::Orientation orientation, std::initializer_list<std::pair<QWidget*, int>> partsAndStretch)
{
    auto* splitter = new QSplitter(orientation);
    splitter->setHandleWidth(1);
    splitter->setChildrenCollapsible(false);
    for (const auto& [part, stretch] : partsAndStretch) {
        splitter->addWidget(part);
        splitter->setStretchFactor(splitter->count() - 1, stretch);
    }
    return splitter;
}

/// A part joins the window only when it is first shown, since styling it is most of what it costs.
void bringForward(QStackedWidget& stack, QWidget* part)
{
    if (part == nullptr)
        return;
    if (stack.indexOf(part) < 0)
        stack.addWidget(part);
    stack.setCurrentWidget(part);
}

} // namespace

CharacterPage::CharacterPage(std::unique_ptr<Document> document, Services services, QWidget* parent)
    : QWidget(parent),
      m_document(std::move(document)),
      m_stage(std::make_unique<Stage>(*m_document)),
      m_banner(new SourceBanner(*m_document, services.tasks, this)),
      m_viewport(new Viewport(*m_document, *m_stage)),
      m_problems(new ProblemsPanel(*m_document, services.tasks)),
      m_editors(new QStackedWidget),
      m_panels(new QStackedWidget)
{
    auto* evaluation = new BackgroundEvaluation(*m_document, services.tasks, m_document.get());
    m_workspaces =
        makeWorkspaces({services, *m_document, *evaluation, *m_stage, *m_viewport, m_banner->reloadAction()}, this);
    for (std::size_t index = 0; index < m_workspaces.size(); ++index) {
        connect(m_workspaces[index], &Workspace::wanted, this, [this, index] { showWorkspace(index); });
        connect(m_workspaces[index], &Workspace::editorToggled, this, &CharacterPage::restoreLayout);
    }
    m_panels->setMinimumWidth(panelWidth - 20);
    m_columns = makeSplitter(Qt::Horizontal,
                             {{new SkeletonTree(*m_document), 0}, {m_viewport, 1}, {m_editors, 1}, {m_panels, 0}});
    m_rows = makeSplitter(Qt::Vertical, {{m_columns, 1}, {m_problems, 0}});
    QVBoxLayout* layout = column(this);
    layout->addWidget(m_banner);
    layout->addWidget(new ReadingsBanner(*m_document, services, this));
    layout->addWidget(m_rows, 1);

    auto* toast = new Toast(*m_viewport, this);
    connect(m_document.get(), &Document::message, toast, &Toast::announce);
    connect(&m_document->undoStack(), &QUndoStack::indexChanged, toast, &QWidget::hide);
    for (const QSplitter* splitter : {m_columns, m_rows})
        connect(splitter, &QSplitter::splitterMoved, this, &CharacterPage::saveLayout);
    showWorkspace(isSketched(m_document->character()) ? m_workspaces.size() - 1 : 0);
}

CharacterPage::~CharacterPage()
{
    // The views hold the document by reference, and a widget's children would otherwise outlive its members.
    m_workspaces[m_current]->setActive(false);
    for (const Workspace* workspace : m_workspaces) {
        delete workspace->editor();
        delete workspace->panel();
    }
    delete m_rows;
    while (!children().isEmpty())
        delete children().back();
}

QAction& CharacterPage::problemsAction() const
{
    return *m_problems->toggle();
}

QAction& CharacterPage::reloadAction() const
{
    return m_banner->reloadAction();
}

void CharacterPage::showWorkspace(std::size_t index)
{
    m_workspaces[m_current]->setActive(false);
    m_current = index;
    bringForward(*m_editors, m_workspaces[index]->editor());
    bringForward(*m_panels, m_workspaces[index]->panel());
    m_workspaces[index]->setActive(true);
    restoreLayout();
    emit workspaceShown(static_cast<int>(index));
}

void CharacterPage::showEvent(QShowEvent* event)
{
    restoreLayout(); // It may have been changed in another tab.
    if (!event->spontaneous())
        m_viewport->setFocus(); // Or the bone filter would have it, and swallow the one-key shortcuts.
    QWidget::showEvent(event);
}

void CharacterPage::hideEvent(QHideEvent* event)
{
    m_stage->setPlaying(false);
    QWidget::hideEvent(event);
}

QString CharacterPage::layoutKey() const
{
    const Workspace& workspace = *m_workspaces[m_current];
    return QString("layout/") + workspace.metaObject()->className() + (workspace.showsEditor() ? "WithEditor" : "");
}

void CharacterPage::restoreLayout()
{
    const QSettings settings;
    const bool hasEditor = m_workspaces[m_current]->showsEditor();
    m_editors->setVisible(hasEditor);
    const bool hasTree = m_workspaces[m_current]->showsTree();
    m_columns->widget(0)->setVisible(hasTree);
    const int middle = width() - (hasTree ? treeWidth : 0) - panelWidth;
    const int editor = hasEditor ? middle * 55 / 100 : 0;
    if (!m_columns->restoreState(settings.value(layoutKey()).toByteArray()))
        m_columns->setSizes({treeWidth, middle - editor, editor, panelWidth});
    const int problems = settings.value("layout/problemsHeight", 140).toInt();
    m_rows->setSizes({height() - problems, problems});
}

void CharacterPage::saveLayout() const
{
    QSettings settings;
    settings.setValue(layoutKey(), m_columns->saveState());
    if (m_problems->isVisible())
        settings.setValue("layout/problemsHeight", m_problems->height());
}

} // namespace rigwright
