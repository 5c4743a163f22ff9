#include "widgets/map/map_workspace.hpp"

#include "widgets/common/controls.hpp"
#include "widgets/map/chain_picker.hpp"
#include "widgets/map/check_panel.hpp"
#include "widgets/map/detection_panel.hpp"
#include "widgets/map/mapping_actions.hpp"
#include "widgets/map/name_option.hpp"
#include "widgets/map/node_inspector.hpp"
#include "widgets/map/node_palette.hpp"
#include "widgets/map/node_scene.hpp"
#include "widgets/map/node_view.hpp"
#include "widgets/map/rest_options.hpp"
#include "widgets/map/space_options.hpp"

#include <QMenu>
#include <QTabWidget>

namespace rigwright {

MapWorkspace::MapWorkspace(const PageContext& context, QWidget* page)
    : Workspace(page),
      m_actions(new MappingActions(context.document, context.services.tasks, context.services.templates, page)),
      m_picker(new ChainPicker(context.document, context.viewport, this)),
      m_editor(new QWidget),
      m_tabs(new QTabWidget)
{
    buildEditor(context);
    buildPanel(context);
}

void MapWorkspace::buildEditor(const PageContext& context)
{
    auto* scene = new NodeScene(context.document, m_editor);
    auto* view = new NodeView(context.document, *scene);
    auto* palette = new NodePalette(context.services.templates);
    QAction* frame = makeAction(
        this, {"frameNodes", tr("Frame All Nodes"), "frame", {}, tr("Middle-drag pans, and the wheel zooms.")},
        [view] { view->frameAll(); });

    QVBoxLayout* layout = column(m_editor);
    layout->addLayout(
        row({pushButton(m_actions->autoCompute, tr("Auto Compute")), pushButton(m_actions->clear, tr("Clear")), nullptr,
             toolButton(m_actions->fill), toolButton(m_actions->mirror), toolButton(m_actions->remove),
             toolButton(m_actions->layOutNodes), toolButton(frame)},
            4));
    layout->addWidget(palette);
    layout->addWidget(view, 1);

    view->setContextMenuPolicy(Qt::ActionsContextMenu);
    view->addActions(m_actions->all());
    connect(view, &NodeView::pickRequested, m_picker, &ChainPicker::start);
    connect(m_actions->layOutNodes, &QAction::triggered, view, &NodeView::frameAll);
    connect(palette, &NodePalette::chosen, scene, [scene](const PaletteEntry& entry) {
        const QRectF taken = scene->nodeBounds();
        scene->place(entry, {taken.center().x(), taken.bottom() + 36});
    });
}

void MapWorkspace::buildPanel(const PageContext& context)
{
    auto* inspector = new NodeInspector(context.document);
    connect(inspector, &NodeInspector::pickRequested, m_picker, &ChainPicker::start);

    auto* skeleton = new QWidget;
    auto* options = new QVBoxLayout(skeleton);
    options->setContentsMargins(8, 4, 8, 8);
    options->addWidget(new NameOption(context.document));
    options->addWidget(new RestOptions(context.document, context.reloadSkeleton));
    options->addWidget(new SpaceOptions(context.document));
    options->addStretch();

    m_tabs->setObjectName("mapPanels");
    m_tabs->addTab(scrolling(inspector), tr("Node"));
    m_tabs->addTab(scrolling(skeleton), tr("Skeleton"));
    m_tabs->addTab(scrolling(new DetectionPanel(context.document, context.services.templates, *m_actions->autoCompute)),
                   tr("Auto-map"));

    auto* check = new CheckPanel(context.document, context.stage);
    const int checkTab = m_tabs->addTab(scrolling(check), tr("Check"));
    m_check = makeAction(this,
                         {"checkMapping", tr("Chec&k Skeleton Mapping"), "check", Qt::CTRL | Qt::Key_K,
                          tr("Draw every limb in and out, so that a wrong IK plane shows. Choose it again to stop.")},
                         [this, checkTab, check] {
                             const bool starting = !check->isVisible();
                             emit wanted();
                             m_tabs->setCurrentIndex(starting ? checkTab : 0);
                             check->setPlaying(starting);
                         });
}

QWidget* MapWorkspace::panel() const
{
    return m_tabs;
}

QList<QAction*> MapWorkspace::menuActions() const
{
    QList<QAction*> actions = m_actions->all();
    actions.insert(2, m_check);
    return actions;
}

void MapWorkspace::setActive(bool active)
{
    m_actions->setActive(active);
    if (!active)
        m_picker->cancel();
}

} // namespace rigwright
