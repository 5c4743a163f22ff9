#include "widgets/skin/falloff_panel.hpp"

#include "core/skin/skin_edits.hpp"
#include "widgets/common/controls.hpp"
#include "widgets/common/text.hpp"
#include "widgets/skeleton/bone_combo.hpp"
#include "widgets/skin/channel_editor.hpp"
#include "widgets/skin/skin_actions.hpp"
#include "widgets/skin/skin_focus.hpp"

#include <QCheckBox>

#include <algorithm>

namespace rigwright {
namespace {

QCheckBox* checkBoxOf(QAction* action)
{
    auto* box = new QCheckBox(action->iconText());
    box->setObjectName(action->objectName());
    const auto follow = [box, action] {
        box->setChecked(action->isChecked());
        box->setEnabled(action->isEnabled());
        box->setToolTip(action->toolTip());
    };
    QObject::connect(action, &QAction::changed, box, follow);
    QObject::connect(box, &QCheckBox::clicked, action, &QAction::trigger);
    follow();
    return box;
}

} // namespace

FalloffPanel::FalloffPanel(Document& document, const SkinFocus& focus, const SkinActions& actions, QWidget* parent)
    : Panel(document, parent),
      m_focus(focus),
      m_bone(comboBox("falloffBone")),
      m_capsule(new QWidget),
      m_unused(hintLabel()),
      m_useCapsules(pushButton(actions[SkinActions::Command::UseCapsules], tr("Weight It by Capsules"))),
      m_type(comboBox("falloffType"))
{
    using enum SkinActions::Command;
    m_bone->setToolTip(tr("The selected bone. With several selected, a change is made to them all."));
    m_type->addItems({tr("Cubic"), tr("Linear"), tr("Channel")});
    m_type->setToolTip(tr("How weight falls from the inner shape to the outer, for every bone"));
    buildSizes();
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(8, 8, 8, 8);
    layout->addWidget(m_bone);
    layout->addLayout(row({checkBoxOf(actions[HasFalloff]), nullptr, checkBoxOf(actions[BooleanCutter])}));
    layout->addWidget(m_capsule);
    layout->addWidget(pushButton(actions[FitCapsules], tr("Fit to Skin")));
    layout->addWidget(headingLabel(tr("Curve")));
    layout->addWidget(m_type);
    layout->addWidget(new ChannelEditor(document));
    layout->addWidget(m_unused);
    layout->addWidget(m_useCapsules);
    layout->addStretch();

    connect(&focus, &SkinFocus::changed, this, &FalloffPanel::requestRefresh);
    connect(m_bone, &QComboBox::activated, this, [this] {
        if (const auto bone = chosenBone(*m_bone))
            this->document().selectBones({*bone});
    });
    connect(m_type, &QComboBox::activated, this, [this](int index) {
        this->document().edit(tr("Change Falloff Curve"), [&](Character& edited) {
            return setFalloffCurve(edited, {static_cast<FalloffType>(index), edited.skin->falloff.channel});
        });
    });
}

void FalloffPanel::buildSizes()
{
    auto* grid = new QGridLayout(m_capsule);
    grid->setContentsMargins(0, 0, 0, 0);
    grid->setVerticalSpacing(4);
    grid->addWidget(plainLabel(tr("At pivot")), 0, 1);
    grid->addWidget(plainLabel(tr("At end")), 0, 2);
    grid->setColumnStretch(1, 1);
    grid->setColumnStretch(2, 1);
    const auto addRow = [&](const QString& name, const QString& title, const QString& tip, double FalloffEnd::*share) {
        const int line = grid->rowCount();
        grid->addWidget(plainLabel(title), line, 0);
        for (int place = 1; QDoubleSpinBox * box : {addSize(name + "AtPivot", &BoneSkinning::atPivot, share),
                                                    addSize(name + "AtEnd", &BoneSkinning::atEnd, share)}) {
            box->setToolTip(tip + '\n' + tr("It needs Has Falloff."));
            grid->addWidget(box, line, place++);
        }
    };
    addRow("outer", tr("Outer"), tr("The radius where weight ends, in percent of the bone's length."),
           &FalloffEnd::outer);
    addRow("inner", tr("Inner"), tr("The radius of full weight, in percent of the outer."), &FalloffEnd::inner);
    addRow("cap", tr("Cap"), tr("How far the cap reaches along the bone, in percent of its radius."), &FalloffEnd::cap);
}

QDoubleSpinBox* FalloffPanel::addSize(const QString& name, FalloffEnd BoneSkinning::*end, double FalloffEnd::*share)
{
    QDoubleSpinBox* box =
        numberBox({name, 0, share == &FalloffEnd::inner ? 100 : 100 * largestFalloffShare, 1, 5, "%"});
    m_sizes.push_back({box, end, share});
    connect(box, &QDoubleSpinBox::valueChanged, this, [this, end, share](double percent) {
        document().edit(tr("Size Capsule"), [&](Character& edited) {
            return editBoneSkinning(edited, document().selection().bones,
                                    [&](BoneSkinning& own) { own.*end.*share = percent / 100; });
        });
    });
    return box;
}

void FalloffPanel::refresh()
{
    const auto& selected = document().selection().bones;
    showBone(*m_bone, character().skeleton, selected.size() == 1 ? std::optional(selected[0]) : std::nullopt,
             selected.size() > 1 ? tr("The selected bones") : tr("Choose a bone"));
    const auto shown = std::ranges::find_if(
        selected, [&](BoneIndex bone) { return character().boneSettings[bone].skinning->hasFalloff; });
    m_capsule->setEnabled(shown != selected.end());
    const BoneSkinning own = shown == selected.end() ? BoneSkinning() : *character().boneSettings[*shown].skinning;
    for (const Size& size : m_sizes)
        showValue(size.box, 100 * (own.*size.end.*size.share));
    m_type->setCurrentIndex(static_cast<int>(character().skin->falloff.type));

    const auto mesh = m_focus.mesh();
    const bool unused = mesh && weightingOf(character(), *mesh).origin != WeightOrigin::Falloff;
    m_unused->setText(tr("The weights of %1 do not come from the capsules.").arg(toQt(mesh.value_or(""))));
    m_unused->setVisible(unused);
    m_useCapsules->setVisible(unused);
}

} // namespace rigwright
