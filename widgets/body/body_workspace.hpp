#pragma once

#include "widgets/body/body_tool.hpp"
#include "widgets/body/landmark_tool.hpp"
#include "widgets/body/simulation.hpp"
#include "widgets/window/workspace.hpp"

class QActionGroup;
class QTabWidget;

namespace rigwright {

class BodyActions;

/// Physics and the ragdoll, display shapes, the perception box, blend shapes, mesh variants and blind data.
class BodyWorkspace : public Workspace {
    Q_OBJECT

public:
    BodyWorkspace(const PageContext& context, QWidget* page);

    QString title() const override { return tr("Body"); }
    QString manualPage() const override { return "body.md"; }
    QWidget* panel() const override { return m_panel; }
    QList<QAction*> menuActions() const override { return m_menu; }
    void setActive(bool active) override;

private:
    void addTools();
    void buildPanel();
    void showLayer(BodyLayer layer);
    void followTab();
    [[nodiscard]] ViewportTool& currentTool();

    PageContext m_context;
    Simulation m_simulation;
    BodyTool m_tool;
    LandmarkTool m_landmarkTool;
    BodyActions* m_actions;
    QActionGroup* m_tools;
    QList<QAction*> m_menu;
    QWidget* m_panel;
    QTabWidget* m_tabs;
    bool m_active = false;
};

} // namespace rigwright
