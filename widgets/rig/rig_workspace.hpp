#pragma once

#include "widgets/window/workspace.hpp"

#include <vector>

class QStackedWidget;
class QTabBar;

namespace rigwright {

class RigMode;

/// Posing and rigging, one `RigMode` at a time.
class RigWorkspace : public Workspace {
    Q_OBJECT

public:
    RigWorkspace(const PageContext& context, QWidget* page);

    QString title() const override { return tr("Rig"); }
    QString manualPage() const override;
    QWidget* panel() const override { return m_panel; }
    QList<QAction*> menuActions() const override { return m_actions; }
    void setActive(bool active) override;

private:
    void addMode(RigMode& mode, QWidget* page);
    void followTabs();

    PageContext m_context;
    std::vector<RigMode*> m_modes;
    RigMode* m_shown = nullptr; ///< Null while another workspace is showing.
    QList<QAction*> m_actions;
    QWidget* m_panel;
    QTabBar* m_tabs;
    QStackedWidget* m_panels;
};

} // namespace rigwright
