#include "widgets/pose/pose_mode.hpp"

#include "widgets/common/controls.hpp"
#include "widgets/document/stage.hpp"
#include "widgets/pose/bone_panel.hpp"
#include "widgets/pose/goal_panel.hpp"
#include "widgets/pose/roll_bone_list.hpp"
#include "widgets/pose/roll_panel.hpp"
#include "widgets/pose/stretch_panel.hpp"
#include "widgets/pose/twist_panel.hpp"
#include "widgets/viewport/viewport.hpp"

#include <QActionGroup>
#include <QTabWidget>

namespace rigwright {

PoseMode::PoseMode(const PageContext& context, QWidget* page)
    : RigMode(page),
      m_context(context),
      m_tool(context.document, context.stage),
      m_tools(new QActionGroup(this)),
      m_reset(makeAction(this, {"resetPose", tr("&Reset Pose"), "reset", {}, tr("Remove every goal and bone turn.")},
                         [this] {
                             m_context.document.edit(tr("Reset Pose"), [](Character& character) {
                                 clearTestPose(character);
                                 return Status();
                             });
                         })),
      m_panel(new QWidget)
{
    addTools();
    m_actions << m_tools->actions() << makeSeparator(this) << m_reset;
    buildPanel();
    const auto updateReset = [this] { m_reset->setEnabled(hasTestPose(m_context.document.character())); };
    connect(&context.document, &Document::changed, this, updateReset);
    updateReset();
}

void PoseMode::addTools()
{
    const std::array specs{
        ActionSpec{"selectTool", tr("&Select"), "tool-select", Qt::Key_Q},
        ActionSpec{"moveTool", tr("&Move"), "tool-move", Qt::Key_W,
                   tr("Drag a hand, foot, head, finger or the pelvis.")},
        ActionSpec{"rotateTool", tr("R&otate"), "tool-rotate", Qt::Key_E, tr("Turn a goal, or a single bone.")},
        ActionSpec{"aimTool", tr("&Aim"), "pick", Qt::Key_T, tr("Point a bone, which rolls by its roll method.")}};
    for (std::size_t i = 0; i < specs.size(); ++i) {
        const auto mode = static_cast<PoseTool::Mode>(i);
        QAction* action = m_tools->addAction(makeAction(this, specs[i], [this, mode] {
            m_tool.setMode(mode);
            m_context.viewport.redraw();
        }));
        action->setCheckable(true);
        action->setChecked(mode == PoseTool::Mode::Move);
    }
    m_tools->setEnabled(false); // Other workspaces have the same keys.
}

void PoseMode::buildPanel()
{
    Document& document = m_context.document;
    auto* roll = new QWidget;
    auto* rollParts = new QVBoxLayout(roll);
    rollParts->setContentsMargins(8, 8, 8, 8);
    auto* twist = new TwistPanel(document);
    m_actions << twist->add;
    rollParts->addWidget(twist);
    rollParts->addWidget(new RollPanel(document, m_context.stage));
    rollParts->addWidget(new RollBoneList(document), 1);

    auto* tabs = new QTabWidget;
    tabs->addTab(scrolling(new GoalPanel(document, m_context.stage)), tr("IK"));
    tabs->addTab(scrolling(new BonePanel(document, m_context.stage)), tr("Bone"));
    tabs->addTab(scrolling(roll), tr("Roll"));
    tabs->addTab(scrolling(new StretchPanel(document)), tr("Stretch"));

    QHBoxLayout* bar = row({}, 4);
    for (QAction* tool : m_tools->actions())
        bar->addWidget(toolButton(tool));
    bar->addStretch();
    bar->addWidget(pushButton(m_reset, tr("Reset Pose")));
    QVBoxLayout* layout = column(m_panel);
    layout->addLayout(bar);
    layout->addWidget(tabs, 1);
}

void PoseMode::setActive(bool active)
{
    m_tools->setEnabled(active);
}

} // namespace rigwright
