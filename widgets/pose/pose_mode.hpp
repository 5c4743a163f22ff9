#pragma once

#include "widgets/pose/pose_tool.hpp"
#include "widgets/rig/rig_mode.hpp"

class QActionGroup;

namespace rigwright {

/// Pull on the character with IK, and set how it rolls, squashes and stretches.
class PoseMode : public RigMode {
    Q_OBJECT

public:
    PoseMode(const PageContext& context, QWidget* page);

    QString title() const override { return tr("Pose"); }
    QString manualPage() const override { return "posing.md"; }
    QWidget* panel() const override { return m_panel; }
    ViewportTool* tool() override { return &m_tool; }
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
