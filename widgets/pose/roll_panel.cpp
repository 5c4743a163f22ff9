#include "widgets/pose/roll_panel.hpp"

#include "widgets/common/value_slider.hpp"
#include "widgets/document/stage.hpp"
#include "widgets/pose/node_combo.hpp"

#include <QCheckBox>

#include <algorithm>

namespace rigwright {

RollPanel::RollPanel(Document& document, Stage& stage, QWidget* parent)
    : Panel(document, parent),
      m_limb(nodeCombo(document, "rollLimb")),
      m_mirror(new QCheckBox(tr("Both sides"))),
      m_joints{makeControls(RollJoint::Upper), makeControls(RollJoint::Lower)}
{
    m_mirror->setObjectName("mirrorRoll");
    m_mirror->setChecked(true);
    m_mirror->setToolTip(tr("Give the limb's twin the same percentages."));
    auto* shown = new QCheckBox(tr("Show on the skin"));
    shown->setObjectName("showRoll");
    shown->setChecked(true);
    shown->setToolTip(tr("Untick this to see the pose without extraction. Exports are not affected."));
    connect(shown, &QCheckBox::toggled, &stage, &Stage::showRollExtraction);

    QVBoxLayout* layout = column(this);
    layout->setSpacing(4);
    layout->addWidget(m_limb);
    for (const JointControls& joint : m_joints)
        layout->addWidget(joint.section);
    layout->addLayout(row({m_mirror, nullptr, shown}));
}

RollPanel::JointControls RollPanel::makeControls(RollJoint joint)
{
    const QString prefix = joint == RollJoint::Upper ? "upper" : "lower";
    const auto slider = [&](const QString& name, std::optional<double> RollShares::*share, const QString& tip) {
        auto* made = new ValueSlider({prefix + name, 0, 100, 0, 5, "%"});
        made->setToolTip(tip);
        made->bind(document(), tr("Set Roll Extraction"), [this, joint, share](Character& character, double percent) {
            return setShares(character, joint, [&](RollShares& shares) { shares.*share = percent / 100; });
        });
        return made;
    };
    const auto reset = [this, joint] {
        document().edit(tr("Reset Roll Extraction"), [&](Character& character) {
            return setShares(character, joint, [](RollShares& shares) { shares = {}; });
        });
    };
    const JointControls controls{
        .section = new QWidget,
        .heading = headingLabel(),
        .extraction = slider("Extraction", &RollShares::extraction,
                             tr("The share of this joint's roll that is taken off it.\nIt goes to the roll bones, or "
                                "with none to the next joint.")),
        .propagation = slider("Propagation", &RollShares::propagation,
                              tr("The part of the roll bones' share that is passed on to the next joint")),
        .reset = makeAction(this, {prefix + "Reset", tr("Back to the Defaults for This Rig"), "reset"}, reset),
        .note = hintLabel()};

    auto* fields = new Form;
    fields->addRow(tr("Extract"), controls.extraction);
    fields->addRow(tr("Pass on"), controls.propagation);
    QVBoxLayout* layout = column(controls.section);
    layout->addLayout(row({controls.heading, nullptr, toolButton(controls.reset)}));
    layout->addLayout(fields);
    layout->addWidget(controls.note);
    controls.section->hide();
    return controls;
}

Status RollPanel::setShares(Character& character, RollJoint joint, const std::function<void(RollShares&)>& change) const
{
    const MappingNode* limb = m_shown ? findNode(character.mapping, *m_shown) : nullptr;
    if (!limb)
        return refusal("choose a limb first");
    RollShares shares = sharesOf(limb->posing, joint);
    change(shares);
    return setRollShares(character, limb->id, joint, shares,
                         m_mirror->isChecked() ? Mirroring::BothSides : Mirroring::ThisSide);
}

void RollPanel::refresh()
{
    const std::vector<RollSegment> segments = rollSegmentsOf(character());
    const MappingNode* node = document().currentNode();
    const MappingNode* limb = node ? &limbOf(character().mapping, *node) : nullptr;
    // A roll bone on a side branch is in no node, but selecting it should not take its limb's sliders away.
    for (const RollSegment& segment : segments)
        if (limb == nullptr && std::ranges::find_first_of(segment.bones, document().selection().bones, {},
                                                          &SegmentBone::bone) != segment.bones.end())
            limb = findNode(character().mapping, segment.limb);
    m_shown = limb ? std::optional(limb->id) : std::nullopt;
    showNodes(*m_limb, character().mapping, limb, NodeType::Limb);
    m_mirror->setEnabled(limb != nullptr && limb->twin);
    for (const RollJoint joint : {RollJoint::Upper, RollJoint::Lower}) {
        const auto segment = std::ranges::find_if(
            segments, [&](const RollSegment& each) { return each.limb == m_shown && each.which == joint; });
        m_joints[toSize(joint)].section->setVisible(segment != segments.end());
        if (segment != segments.end())
            showSegment(*limb, *segment);
    }
}

void RollPanel::showSegment(const MappingNode& limb, const RollSegment& segment)
{
    const JointControls& controls = m_joints[toSize(segment.which)];
    std::array titles{tr("First joint"), tr("Later joints")};
    if (limb.kind == LimbKind::Leg)
        titles = {tr("Hip"), tr("Knee")};
    else if (limb.kind == LimbKind::Arm || limb.kind == LimbKind::Wing)
        titles = {tr("Shoulder"), tr("Elbow")};
    controls.heading->setText(titles[toSize(segment.which)]);
    controls.extraction->display(100 * segment.extraction);
    controls.propagation->display(100 * segment.propagation);
    controls.reset->setEnabled(sharesOf(limb.posing, segment.which) != RollShares());

    const bool hasRollBone = std::ranges::any_of(segment.bones, &SegmentBone::takesRoll);
    controls.propagation->setEnabled(hasRollBone);
    controls.note->setVisible(!hasRollBone);
    controls.note->setText(segment.blocked ? tr("Blocked: there is no roll bone, and no next joint free of IK limits.")
                                           : tr("No roll bone: the next joint takes it."));
}

} // namespace rigwright
