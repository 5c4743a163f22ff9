#include "widgets/bones/bones_mode.hpp"

#include "core/rig/bone_editing.hpp"
#include "widgets/bones/bone_inspector.hpp"
#include "widgets/common/controls.hpp"
#include "widgets/document/stage.hpp"
#include "widgets/skeleton/bone_commands.hpp"
#include "widgets/viewport/viewport.hpp"

#include <QActionGroup>

#include <algorithm>

namespace rigwright {

BonesMode::BonesMode(const PageContext& context, QWidget* page)
    : RigMode(page),
      m_context(context),
      m_tool(context.document, context.stage),
      m_tools(new QActionGroup(this)),
      m_inspector(new BoneInspector(context.document, context.stage)),
      m_panel(new QWidget)
{
    addTools();
    m_actions << makeSeparator(this);
    addCommands();

    QHBoxLayout* bar = row({}, 4);
    for (QAction* action : m_tools->actions())
        bar->addWidget(toolButton(action));
    bar->addStretch();
    for (QAction* action : m_buttons)
        bar->addWidget(toolButton(action));
    QVBoxLayout* layout = column(m_panel);
    layout->addLayout(bar);
    layout->addWidget(scrolling(m_inspector), 1);

    connect(&context.document, &Document::changed, this, &BonesMode::updateCommands);
    connect(&context.document, &Document::selectionChanged, this, &BonesMode::updateCommands);
    updateCommands();
}

QAction* BonesMode::add(const ActionSpec& spec, const std::function<void()>& run, std::function<QString()> obstacle)
{
    QAction* action = makeAction(this, spec, run);
    action->setShortcut({});
    m_commands.push_back({action, spec.shortcut, action->toolTip(), std::move(obstacle)});
    m_actions << action;
    return action;
}

void BonesMode::addTools()
{
    const std::array specs{ActionSpec{"selectBone", tr("&Select"), "tool-select", Qt::Key_Q},
                           ActionSpec{"moveBone", tr("&Move Pivot, End or Roll"), "tool-move", Qt::Key_W,
                                      tr("The skin stays where it is.")},
                           ActionSpec{"addBone", tr("&Add Bones"), "add-bone", Qt::Key_B,
                                      tr("Drag in the viewport, under the selected bone or else at the root.")}};
    for (std::size_t i = 0; i < specs.size(); ++i) {
        const auto mode = static_cast<BoneTool::Mode>(i);
        QAction* action = m_tools->addAction(add(specs[i], [this, mode] {
            emit wanted();
            m_tool.setMode(mode);
            m_context.stage.setMoment(std::nullopt);
        }));
        action->setCheckable(true);
        action->setChecked(mode == BoneTool::Mode::Move);
    }
}

void BonesMode::addCommands()
{
    Document& document = m_context.document;
    const auto selected = [&document] { return document.selection().bones; };
    const auto needsBones = [selected] { return selected().empty() ? tr("Select a bone first.") : QString(); };
    const auto toggle = [&document, selected](bool BoneFlags::*flag) {
        return [&document, selected, flag] {
            setFlagIn(document, selected(), flag, !allHaveFlag(document, selected(), flag));
        };
    };
    add(
        {"renameBone", tr("&Rename Bone"), {}, Qt::Key_F2},
        [this] {
            emit wanted();
            m_inspector->startRenaming();
        },
        [selected] { return selected().size() == 1 ? QString() : tr("Select one bone first."); });
    m_buttons << add(
        {"mirrorBones", tr("Mirr&or Bones"), "mirror", Qt::Key_M,
         tr("Give the selected bones and all below them a twin on the other side.")},
        [&document, selected] { mirrorBonesIn(document, selected()); }, needsBones);
    m_buttons << add(
        {"deleteBones", tr("&Delete Bones"), "delete", Qt::Key_Delete,
         tr("Their skin and children go to their parents.")},
        [&document, selected] { deleteBonesIn(document, selected()); }, needsBones);
    add({"lockBones", tr("&Lock or Unlock Bones"), "lock", Qt::Key_L}, toggle(&BoneFlags::locked), needsBones);
    add({"hideBones", tr("&Hide or Show Bones"), "hide", Qt::Key_H}, toggle(&BoneFlags::hidden), needsBones);
    add(
        {"showAllBones", tr("Show All &Bones"), "show", Qt::SHIFT | Qt::Key_H},
        [&document] { setFlagIn(document, includedBones(document.character()), &BoneFlags::hidden, false); },
        [&document] {
            const auto hidden = [](const BoneSettings& settings) { return settings.flags.hidden; };
            return std::ranges::any_of(document.character().boneSettings, hidden) ? QString()
                                                                                  : tr("No bone is hidden.");
        });
    m_actions << makeSeparator(this);
    add(
        {"bakeBoneScale",
         tr("Ba&ke Bone Scale"),
         {},
         {},
         tr("Give every bone a scale of 1. Skin and clips look the same.")},
        [&document] { document.edit(tr("Bake Bone Scale"), bakeScale); },
        [&document] { return hasScaledBones(document.character().skeleton) ? QString() : tr("No bone is scaled."); });
}

void BonesMode::updateCommands()
{
    for (const Command& command : m_commands) {
        const QString obstacle = command.obstacle ? command.obstacle() : QString();
        command.action->setEnabled(obstacle.isEmpty());
        command.action->setToolTip(obstacle.isEmpty() ? command.tip : command.tip + '\n' + obstacle);
    }
}

void BonesMode::setActive(bool active)
{
    for (const Command& command : m_commands)
        command.action->setShortcut(active ? command.key : QKeySequence());
    if (active)
        m_context.stage.setMoment(std::nullopt);
}

} // namespace rigwright
