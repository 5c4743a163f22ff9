#include "widgets/rig/rig_workspace.hpp"

#include "widgets/bones/bones_mode.hpp"
#include "widgets/common/controls.hpp"
#include "widgets/constraints/constraint_mode.hpp"
#include "widgets/document/stage.hpp"
#include "widgets/pose/pose_mode.hpp"
#include "widgets/skin/skin_mode.hpp"
#include "widgets/viewport/viewport.hpp"

#include <QMenu>
#include <QStackedWidget>
#include <QTabBar>

namespace rigwright {
namespace {

std::vector<RigMode*> makeModes(const PageContext& context, QWidget* page)
{
    return {
        new PoseMode(context, page),
        new BonesMode(context, page),
        new ConstraintMode(context, page),
        new SkinMode(context, page),
    };
}

} // namespace

RigWorkspace::RigWorkspace(const PageContext& context, QWidget* page)
    : Workspace(page),
      m_context(context),
      m_modes(makeModes(context, page)),
      m_panel(new QWidget),
      m_tabs(new QTabBar),
      m_panels(new QStackedWidget)
{
    m_tabs->setObjectName("rigModes");
    m_tabs->setUsesScrollButtons(false);
    m_tabs->setFocusPolicy(Qt::TabFocus);
    for (RigMode* mode : m_modes)
        addMode(*mode, page);
    QVBoxLayout* layout = column(m_panel);
    layout->addLayout(row({m_tabs}, 4));
    layout->addWidget(m_panels, 1);
    connect(m_tabs, &QTabBar::currentChanged, this, &RigWorkspace::followTabs);
}

void RigWorkspace::addMode(RigMode& mode, QWidget* page)
{
    const int index = m_tabs->addTab(mode.title());
    m_panels->addWidget(mode.panel());
    const auto show = [this, index] {
        m_tabs->setCurrentIndex(index);
        if (!m_shown)
            emit wanted();
    };
    connect(&mode, &RigMode::wanted, this, show);

    auto* menu = new QMenu(mode.title(), page);
    menu->addAction(makeAction(this, {"goTo" + mode.title(), tr("Go to %1").arg(mode.title())}, show));
    menu->addSeparator();
    menu->addActions(mode.menuActions());
    m_actions << menu->menuAction();
}

QString RigWorkspace::manualPage() const
{
    return m_modes[static_cast<std::size_t>(m_tabs->currentIndex())]->manualPage();
}

void RigWorkspace::followTabs()
{
    m_panels->setCurrentIndex(m_tabs->currentIndex());
    if (m_shown)
        setActive(true);
}

void RigWorkspace::setActive(bool active)
{
    if (RigMode* last = std::exchange(m_shown, nullptr)) {
        if (ViewportTool* tool = last->tool())
            tool->cancel();
        last->setActive(false);
    }
    if (active)
        m_shown = m_modes[static_cast<std::size_t>(m_tabs->currentIndex())];
    m_context.viewport.setTool(active ? m_shown->tool() : nullptr);
    m_context.stage.showTestPose(active && m_shown->showsTestPose());
    if (active)
        m_shown->setActive(true);
}

} // namespace rigwright
