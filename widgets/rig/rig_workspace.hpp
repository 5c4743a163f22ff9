#pragma once

#include "widgets/rig/pose_tool.hpp"
#include "widgets/window/workspace.hpp"

class QActionGroup;

namespace rigwright {

/// Posing: pull on the character with IK, and set how it rolls, squashes and stretches.
class RigWorkspace : public Workspace {
    Q_OBJECT

public:
    RigWorkspace(const PageContext& context, QWidget* page);

    QString title() const override { return tr("Rig"); }
    QWidget* panel() const override { return m_panel; }
    QList<QAction*> menuActions() const override { return m_actions; }
    void setActive(bool active) override;

private:
    void addTools();
    void buildPanel();

    PageContext m_context;
    PoseTool m_tool;
    QActionGroup* m_tools;
    QAction* m_reset;
    QList<QAction*> m_actions;
    QWidget* m_panel;
};

} // namespace rigwright
