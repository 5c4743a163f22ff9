#pragma once

#include "widgets/rig/rig_mode.hpp"
#include "widgets/skin/brush_tool.hpp"
#include "widgets/skin/capsule_tool.hpp"
#include "widgets/skin/skin_focus.hpp"
#include "widgets/skin/smartskin_tool.hpp"

class QActionGroup;
class QTabWidget;

namespace rigwright {

class SkinActions;

/// Meshes and their weights, the bones' capsules, smartskin and the brush: a tab for each.
class SkinMode : public RigMode {
    Q_OBJECT

public:
    SkinMode(const PageContext& context, QWidget* page);

    QString title() const override { return tr("Skin"); }
    QString manualPage() const override { return "skin.md"; }
    QWidget* panel() const override;
    ViewportTool* tool() override;
    QList<QAction*> menuActions() const override { return m_menu; }
    void setActive(bool active) override;

private:
    enum Tab { MeshTab, FalloffTab, SmartskinTab, PaintTab };

    void addSmartskinTools();
    void show(Tab tab);
    void followTab();

    PageContext m_context;
    SkinFocus m_focus;
    CapsuleTool m_capsuleTool;
    SmartskinTool m_smartskinTool;
    BrushTool m_brushTool;
    SkinActions* m_actions;
    QAction* m_heatMap;
    QActionGroup* m_smartskinTools;
    QList<QKeySequence> m_toolKeys; ///< Other modes have them too, so the tools hold them only while they show.
    QList<QAction*> m_menu;
    QTabWidget* m_tabs;
    bool m_active = false;
};

} // namespace rigwright
