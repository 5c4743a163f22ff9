#pragma once

#include "widgets/bones/bone_tool.hpp"
#include "widgets/rig/rig_mode.hpp"

class QActionGroup;

namespace rigwright {

class BoneInspector;
struct ActionSpec;

/// Build and repair the skeleton itself, at rest.
class BonesMode : public RigMode {
    Q_OBJECT

public:
    BonesMode(const PageContext& context, QWidget* page);

    QString title() const override { return tr("Bones"); }
    QString manualPage() const override { return "bones.md"; }
    QWidget* panel() const override { return m_panel; }
    ViewportTool* tool() override { return &m_tool; }
    QList<QAction*> menuActions() const override { return m_actions; }
    bool showsTestPose() const override { return false; }
    void setActive(bool active) override;

private:
    struct Command {
        QAction* action = nullptr;
        QKeySequence key; ///< It has this only while the mode shows, so that Delete and the like are free elsewhere.
        QString tip;
        std::function<QString()> obstacle; ///< Why it cannot be used now; empty if it can.
    };

    QAction* add(const ActionSpec& spec, const std::function<void()>& run, std::function<QString()> obstacle = {});
    void addTools();
    void addCommands();
    void updateCommands();

    PageContext m_context;
    BoneTool m_tool;
    QActionGroup* m_tools;
    std::vector<Command> m_commands;
    QList<QAction*> m_buttons;
    QList<QAction*> m_actions;
    BoneInspector* m_inspector;
    QWidget* m_panel;
};

} // namespace rigwright
