#include "widgets/constraints/constraint_mode.hpp"

#include "widgets/constraints/constraint_form.hpp"
#include "widgets/constraints/constraint_list.hpp"
#include "widgets/constraints/null_panel.hpp"
#include "widgets/viewport/viewport.hpp"

#include <QActionGroup>
#include <QTabWidget>

namespace rigwright {
namespace {

QWidget* pageOf(std::initializer_list<QWidget*> parts)
{
    auto* page = new QWidget;
    auto* layout = new QVBoxLayout(page);
    layout->setContentsMargins(8, 8, 8, 8);
    for (QWidget* part : parts)
        layout->addWidget(part);
    layout->addStretch(1);
    return scrolling(page);
}

} // namespace

ConstraintMode::ConstraintMode(const PageContext& context, QWidget* page)
    : RigMode(page),
      m_focus(new ConstraintFocus(context.document, context.stage, this)),
      m_actions(new ConstraintActions(*m_focus, page)),
      m_tool(*m_focus),
      m_tools(new QActionGroup(this)),
      m_panel(new QWidget)
{
    addTools(context.viewport);
    m_menu << m_tools->actions() << makeSeparator(this) << m_actions->menuActions();
    buildPanel();
    connect(m_focus, &ConstraintFocus::changed, &context.viewport, &Viewport::redraw);
}

void ConstraintMode::addTools(Viewport& viewport)
{
    using Mode = Gizmo::Mode;
    const std::array<std::pair<ActionSpec, std::optional<Mode>>, 4> tools{{
        {{"selectNullTool", tr("&Select"), "tool-select", Qt::Key_Q}, std::nullopt},
        {{"moveNullTool", tr("&Move"), "tool-move", Qt::Key_W, tr("Drag a null, or a point of a path.")}, Mode::Move},
        {{"rotateNullTool", tr("R&otate"), "tool-rotate", Qt::Key_E, tr("Turn a null.")}, Mode::Rotate},
        {{"scaleNullTool", tr("S&cale"), "tool-scale", Qt::Key_R, tr("Scale a null.")}, Mode::Scale},
    }};
    for (const auto& tool : tools) {
        QAction* action = m_tools->addAction(makeAction(this, tool.first, [this, &viewport, mode = tool.second] {
            m_tool.setMode(mode);
            viewport.redraw();
        }));
        action->setCheckable(true);
        action->setChecked(tool.second == Mode::Move);
    }
    m_tools->setEnabled(false); // Other modes have the same keys.
}

void ConstraintMode::buildPanel()
{
    auto* tabs = new QTabWidget;
    const int constraints = tabs->addTab(
        pageOf({new ConstraintList(*m_focus, *m_actions), new ConstraintForm(*m_focus, *m_actions)}), tr("By Bone"));
    const int nulls = tabs->addTab(pageOf({new NullPanel(*m_focus, *m_actions)}), tr("Nulls"));
    const auto showing = [this, tabs](int tab) {
        return [this, tabs, tab] {
            tabs->setCurrentIndex(tab);
            if (!m_panel->isVisible())
                emit wanted();
        };
    };
    connect(m_actions, &ConstraintActions::constraintsWanted, this, showing(constraints));
    connect(m_actions, &ConstraintActions::nullsWanted, this, showing(nulls));
    connect(&m_tool, &ConstraintTool::pathClicked, this, showing(constraints));
    connect(&m_tool, &ConstraintTool::nullClicked, this, showing(nulls));
    connect(m_focus, &ConstraintFocus::boneSelected, tabs, [tabs, constraints] { tabs->setCurrentIndex(constraints); });

    QHBoxLayout* bar = row({}, 4);
    for (QAction* tool : m_tools->actions())
        bar->addWidget(toolButton(tool));
    bar->addStretch();
    bar->addWidget(toolButton(m_actions->addNull, Qt::ToolButtonTextBesideIcon));
    QVBoxLayout* layout = column(m_panel);
    layout->addLayout(bar);
    layout->addWidget(tabs, 1);
}

void ConstraintMode::setActive(bool active)
{
    m_tools->setEnabled(active);
    m_actions->setActive(active);
}

} // namespace rigwright
