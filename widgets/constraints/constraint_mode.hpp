#pragma once

#include "widgets/constraints/constraint_actions.hpp"
#include "widgets/constraints/constraint_tool.hpp"
#include "widgets/rig/rig_mode.hpp"

class QActionGroup;

namespace rigwright {

/// Make nulls, constrain bones to them, and key them.
class ConstraintMode : public RigMode {
    Q_OBJECT

public:
    ConstraintMode(const PageContext& context, QWidget* page);

    QString title() const override { return tr("Constraints"); }
    QString manualPage() const override { return "constraints.md"; }
    QWidget* panel() const override { return m_panel; }
    ViewportTool* tool() override { return &m_tool; }
    QList<QAction*> menuActions() const override { return m_menu; }
    void setActive(bool active) override;

private:
    void addTools(Viewport& viewport);
    void buildPanel();

    ConstraintFocus* m_focus;
    ConstraintActions* m_actions;
    ConstraintTool m_tool;
    QActionGroup* m_tools;
    QList<QAction*> m_menu;
    QWidget* m_panel;
};

} // namespace rigwright
