#include "widgets/skin/skin_mode.hpp"

#include "widgets/common/controls.hpp"
#include "widgets/document/stage.hpp"
#include "widgets/skin/brush_panel.hpp"
#include "widgets/skin/falloff_panel.hpp"
#include "widgets/skin/mesh_panel.hpp"
#include "widgets/skin/skin_actions.hpp"
#include "widgets/skin/smartskin_panel.hpp"
#include "widgets/viewport/viewport.hpp"

#include <QActionGroup>
#include <QTabBar>
#include <QTabWidget>

namespace rigwright {

SkinMode::SkinMode(const PageContext& context, QWidget* page)
    : RigMode(page),
      m_context(context),
      m_focus(context.document),
      m_capsuleTool(context.document, context.stage),
      m_smartskinTool(context.document, context.stage, m_focus),
      m_brushTool(context.document, context.stage, m_capsuleTool),
      m_actions(new SkinActions(context, m_focus, page)),
      m_heatMap(makeAction(this,
                           {"showHeatMap", tr("&Heat Map"), "heat-map", {}, tr("Show weights in place of materials.")},
                           [this] {
                               m_capsuleTool.showHeatMap(m_heatMap->isChecked());
                               m_context.viewport.redraw();
                           })),
      m_smartskinTools(new QActionGroup(this)),
      m_tabs(new QTabWidget)
{
    m_heatMap->setCheckable(true);
    m_heatMap->setChecked(true);
    addSmartskinTools();
    m_menu << makeAction(this, {"paintWeights", tr("&Paint Weights")}, [this] { show(PaintTab); }) << m_heatMap
           << makeSeparator(this) << m_actions->all() << makeSeparator(this) << m_smartskinTools->actions();

    Document& document = context.document;
    auto* smartskin = new SmartskinPanel(
        document, {context.stage, m_focus, m_smartskinTool, *m_actions, m_smartskinTools->actions()});
    m_tabs->addTab(scrolling(new MeshPanel(document, m_focus, *m_actions)), tr("Mesh"));
    m_tabs->addTab(scrolling(new FalloffPanel(document, m_focus, *m_actions)), tr("Falloff"));
    m_tabs->addTab(scrolling(smartskin), tr("Smartskin"));
    m_tabs->addTab(scrolling(new BrushPanel(document, m_brushTool)), tr("Paint"));
    m_tabs->tabBar()->setProperty("narrow", true);
    m_tabs->setCornerWidget(toolButton(m_heatMap));

    connect(m_tabs, &QTabWidget::currentChanged, this, &SkinMode::followTab);
    connect(smartskin, &SmartskinPanel::toolChanged, &context.viewport, &Viewport::redraw);
    connect(&m_focus, &SkinFocus::changed, &context.viewport, &Viewport::redraw);
    connect(&context.stage, &Stage::changed, this, [this] {
        m_smartskinTool.forgetSkin();
        m_brushTool.forgetSkin();
    });
    connect(m_actions, &SkinActions::used, this, [this](SkinActions::Command command) {
        if (command >= SkinActions::Command::AddSmartskin)
            show(SmartskinTab);
        else
            show(command >= SkinActions::Command::UseCapsules ? FalloffTab : MeshTab);
    });
}

void SkinMode::addSmartskinTools()
{
    const std::array specs{ActionSpec{"smartTurnTool", tr("&Turn the Smartskin's Bone"), "tool-bend", Qt::Key_T},
                           ActionSpec{"smartVertexTool", tr("Move Vertices in Key"), "tool-vertices", Qt::Key_V},
                           ActionSpec{"smartMoveTool", tr("Move Another Bone in Key"), "tool-move", Qt::Key_W},
                           ActionSpec{"smartRotateTool", tr("Rotate Another Bone in Key"), "tool-rotate", Qt::Key_E},
                           ActionSpec{"smartScaleTool", tr("Scale Another Bone in Key"), "tool-scale", Qt::Key_R}};
    for (std::size_t i = 0; i < specs.size(); ++i) {
        const auto mode = static_cast<SmartskinTool::Mode>(i);
        QAction* action = m_smartskinTools->addAction(makeAction(this, specs[i], [this, mode] {
            show(SmartskinTab);
            m_smartskinTool.setMode(mode);
            m_context.viewport.redraw();
        }));
        action->setCheckable(true);
        action->setChecked(mode == SmartskinTool::Mode::Turn);
        action->setShortcut({});
        m_toolKeys << specs[i].shortcut;
    }
}

QWidget* SkinMode::panel() const
{
    return m_tabs;
}

ViewportTool* SkinMode::tool()
{
    if (m_tabs->currentIndex() == SmartskinTab)
        return &m_smartskinTool;
    if (m_tabs->currentIndex() == PaintTab)
        return &m_brushTool;
    return &m_capsuleTool;
}

void SkinMode::setActive(bool active)
{
    m_active = active;
    followTab();
}

void SkinMode::show(Tab tab)
{
    m_tabs->setCurrentIndex(tab);
    if (!m_active)
        emit wanted();
}

void SkinMode::followTab()
{
    m_capsuleTool.cancel();
    m_smartskinTool.cancel();
    m_brushTool.cancel();
    if (m_active)
        m_context.viewport.setTool(tool());
    const bool keyed = m_active && m_tabs->currentIndex() == SmartskinTab;
    m_context.stage.showConstraints(!keyed); // They would keep a bone from turning to its keys.
    for (qsizetype i = 0; QAction * action : m_smartskinTools->actions())
        action->setShortcut(keyed ? m_toolKeys[i++] : QKeySequence());
}

} // namespace rigwright
