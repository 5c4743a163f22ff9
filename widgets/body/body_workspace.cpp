#include "widgets/body/body_workspace.hpp"

#include "widgets/body/blend_shape_panel.hpp"
#include "widgets/body/blind_data_panel.hpp"
#include "widgets/body/body_actions.hpp"
#include "widgets/body/display_panel.hpp"
#include "widgets/body/landmark_panel.hpp"
#include "widgets/body/mesh_list_panel.hpp"
#include "widgets/body/perception_panel.hpp"
#include "widgets/body/physics_panel.hpp"
#include "widgets/body/variant_panel.hpp"
#include "widgets/common/controls.hpp"
#include "widgets/viewport/viewport.hpp"

#include <QActionGroup>
#include <QTabWidget>

namespace rigwright {
namespace {

enum Tab { PhysicsTab, DisplayTab, MeshesTab, DataTab };

/// One above the other, each with its share of the spare height.
QWidget* stacked(std::initializer_list<std::pair<QWidget*, int>> parts)
{
    auto* both = new QWidget;
    auto* layout = new QVBoxLayout(both);
    layout->setContentsMargins(8, 4, 8, 8);
    for (const auto& [part, share] : parts)
        layout->addWidget(part, share);
    layout->addStretch();
    return scrolling(both);
}

} // namespace

BodyWorkspace::BodyWorkspace(const PageContext& context, QWidget* page)
    : Workspace(page),
      m_context(context),
      m_simulation(context.document, context.stage),
      m_tool(context.document, context.stage, m_simulation),
      m_landmarkTool(context.document, context.stage),
      m_actions(new BodyActions(context, page)),
      m_tools(new QActionGroup(this)),
      m_panel(new QWidget),
      m_tabs(new QTabWidget)
{
    addTools();
    buildPanel();
    followTab();
    connect(m_tabs, &QTabWidget::currentChanged, this, &BodyWorkspace::followTab);
    connect(m_actions, &BodyActions::layerWanted, this, &BodyWorkspace::showLayer);
}

void BodyWorkspace::addTools()
{
    const auto add = [this](const ActionSpec& spec, std::optional<Gizmo::Mode> mode) {
        QAction* action = m_tools->addAction(makeAction(this, spec, [this, mode] {
            m_tool.setMode(mode);
            m_context.viewport.redraw();
        }));
        action->setCheckable(true);
        action->setChecked(mode == Gizmo::Mode::Move);
    };
    add({"selectShape", tr("&Select"), "tool-select", Qt::Key_Q}, std::nullopt);
    add({"moveShape", tr("&Move Shape"), "tool-move", Qt::Key_W}, Gizmo::Mode::Move);
    add({"rotateShape", tr("&Rotate Shape"), "tool-rotate", Qt::Key_E}, Gizmo::Mode::Rotate);
    add({"scaleShape", tr("Scal&e Shape"), "tool-scale", Qt::Key_R}, Gizmo::Mode::Scale);
    m_tools->setEnabled(false); // Other workspaces have the same keys.
}

void BodyWorkspace::buildPanel()
{
    Document& document = m_context.document;
    Viewport& viewport = m_context.viewport;
    BodyView& view = m_tool.view();
    auto* physics = new PhysicsPanel(document, *m_actions, m_simulation, view, viewport);
    m_tabs->addTab(scrolling(physics), tr("Physics"));
    m_tabs->addTab(
        stacked({{new DisplayPanel(document, *m_actions), 0}, {new PerceptionPanel(document, view, viewport), 0}}),
        tr("Display"));
    m_tabs->addTab(stacked({{new MeshListPanel(document, m_context.services.tasks), 0},
                            {new BlendShapePanel(document), 2},
                            {new VariantPanel(document, m_context.stage), 3}}),
                   tr("Meshes"));
    m_tabs->addTab(stacked({{new BlindDataPanel(document, m_context.stage), 3},
                            {new LandmarkPanel(m_context, m_landmarkTool), 2}}),
                   tr("Data"));
    // The ragdoll may be dropped from the menu, in any workspace.
    connect(&m_simulation, &Simulation::changed, this, [this, running = false]() mutable {
        const bool wasRunning = std::exchange(running, m_simulation.ragdoll() != nullptr);
        if (running)
            showLayer(BodyLayer::Physics);
        if (running && !wasRunning)
            m_context.viewport.setFocus(); // Where Escape resets it.
    });
    m_actions->setRagdollReset(*physics->reset);

    QHBoxLayout* bar = row({}, 4);
    for (QAction* tool : m_tools->actions())
        bar->addWidget(toolButton(tool));
    bar->addStretch();
    QVBoxLayout* layout = column(m_panel);
    layout->addLayout(bar);
    layout->addWidget(m_tabs, 1);

    m_menu << physics->drop << physics->push << physics->reset << makeSeparator(this) << m_actions->physicsTable
           << m_actions->load << m_actions->mirrorPhysics << m_actions->limitsFromClips << m_actions->resetLimits
           << m_actions->resetAll << makeSeparator(this) << m_actions->displayTable << m_actions->autoCompute
           << m_actions->mirrorDisplay << makeSeparator(this) << m_tools->actions();
}

void BodyWorkspace::showLayer(BodyLayer layer)
{
    m_tabs->setCurrentIndex(layer == BodyLayer::Physics ? PhysicsTab : DisplayTab);
    if (!m_active)
        emit wanted();
}

void BodyWorkspace::followTab()
{
    const int tab = m_tabs->currentIndex();
    if (tab != PhysicsTab)
        m_tool.cancel();
    m_tool.view().layer.reset();
    if (tab == PhysicsTab || tab == DisplayTab)
        m_tool.view().layer = tab == PhysicsTab ? BodyLayer::Physics : BodyLayer::Display;
    if (m_active)
        m_context.viewport.setTool(&currentTool());
    m_context.viewport.redraw();
}

ViewportTool& BodyWorkspace::currentTool()
{
    return m_tabs->currentIndex() == DataTab ? static_cast<ViewportTool&>(m_landmarkTool) : m_tool;
}

void BodyWorkspace::setActive(bool active)
{
    m_active = active;
    if (!active)
        m_tool.cancel();
    m_tools->setEnabled(active);
    m_context.viewport.setTool(active ? &currentTool() : nullptr);
}

} // namespace rigwright
