#include "widgets/pose/bone_panel.hpp"

#include "core/ik/bone_edits.hpp"
#include "widgets/common/controls.hpp"
#include "widgets/document/stage.hpp"
#include "widgets/pose/handle_boxes.hpp"
#include "widgets/skeleton/bone_combo.hpp"

#include <QCheckBox>

namespace rigwright {
namespace {

using Angles = std::array<QDoubleSpinBox*, 3>;

Angles makeAngles(const QString& name, double most)
{
    Angles boxes{};
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const QChar letter(static_cast<char>('X' + axis));
        boxes[axis] = numberBox({name + letter, -most, most, 1, 5, "°"});
        boxes[axis]->setButtonSymbols(QAbstractSpinBox::NoButtons);
        boxes[axis]->setToolTip(QObject::tr("Degrees from rest, about the bone's own %1").arg(letter));
    }
    return boxes;
}

QHBoxLayout* rowOf(const Angles& boxes)
{
    return row({boxes[0], boxes[1], boxes[2]});
}

Vec3 degreesIn(const Angles& boxes)
{
    return {boxes[0]->value(), boxes[1]->value(), boxes[2]->value()};
}

double withoutNegativeZero(double degrees)
{
    return std::abs(degrees) < 0.05 ? 0 : degrees;
}

void showDegrees(const Angles& boxes, const Vec3& degrees, bool enabled = true)
{
    for (int axis = 0; axis < 3; ++axis) {
        showValue(boxes[axis], withoutNegativeZero(degrees[axis]));
        boxes[axis]->setEnabled(enabled);
    }
}

} // namespace

BonePanel::BonePanel(Document& document, const Stage& stage, QWidget* parent)
    : Panel(document, parent),
      m_stage(stage),
      m_bone(comboBox("posedBone")),
      m_details(new QWidget),
      m_turn(makeAngles("turn", 36'000)),
      m_posed(hintLabel()),
      m_order(comboBox("eulerOrder")),
      m_rollMethod(comboBox("rollMethod")),
      m_limited(new QCheckBox(tr("IK limits"))),
      m_lower(makeAngles("lower", 180)),
      m_upper(makeAngles("upper", 180)),
      m_handles(new HandleBoxes("boneHandle"))
{
    buildDetails();
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(8, 8, 8, 8);
    layout->addWidget(m_bone);
    layout->addWidget(m_details);
    layout->addStretch();
    connectEdits();
    connect(&stage, &Stage::changed, this, &BonePanel::showPosed);
}

void BonePanel::buildDetails()
{
    m_order->addItem(tr("Automatic"), static_cast<int>(EulerOrder::Automatic));
    m_order->addItem(tr("YXZ"), static_cast<int>(EulerOrder::YXZ));
    m_order->addItem(tr("XYZ"), static_cast<int>(EulerOrder::XYZ));
    m_order->setToolTip(
        tr("Z, the roll, spans ±180°. YXZ gives X the other full turn and Y half a turn; XYZ the reverse.\n"
           "Automatic picks by whether X or Y turns more, and can jump where a fixed order does not."));
    m_rollMethod->addItem(tr("Z-Singularity"), static_cast<int>(RollMethod::ZSingularity));
    m_rollMethod->addItem(tr("Y-Poles"), static_cast<int>(RollMethod::YPoles));
    m_rollMethod->addItem(tr("Roll-History"), static_cast<int>(RollMethod::RollHistory));
    m_rollMethod->setToolTip(
        tr("How the bone rolls when it is only told where to aim.\nZ-Singularity: no roll from rest.\n"
           "Y-Poles: keeps its roll handle upright.\nRoll-History: the least roll from where it last was."));
    m_limited->setObjectName("ikLimits");
    m_limited->setToolTip(tr("How far IK may turn this bone from rest. 0 to 0 locks an axis.\n"
                             "Limits also keep roll from being passed to this bone."));
    QAction* reset =
        makeAction(this, {"clearTurn", tr("Back to Rest"), "reset"}, [this] { edit(tr("Clear Turn"), clearTurn); });

    auto* modes = new Form;
    modes->addRow(tr("Euler order"), m_order);
    modes->addRow(tr("Roll method"), m_rollMethod);
    auto* limits = new Form;
    limits->addRow(tr("From"), rowOf(m_lower));
    limits->addRow(tr("To"), rowOf(m_upper));
    QVBoxLayout* layout = column(m_details);
    layout->setSpacing(6);
    layout->addLayout(row({headingLabel(tr("Turn about X, Y and Z")), nullptr, toolButton(reset)}));
    layout->addLayout(rowOf(m_turn));
    layout->addWidget(m_posed);
    layout->addLayout(modes);
    layout->addSpacing(6);
    layout->addWidget(m_limited);
    layout->addLayout(limits);
    layout->addWidget(m_handles);
    m_details->hide();
}

void BonePanel::connectEdits()
{
    connect(m_bone, &QComboBox::activated, this, [this] {
        const auto bone = chosenBone(*m_bone);
        document().selectBones(bone ? std::vector{*bone} : std::vector<BoneIndex>());
    });
    for (int axis = 0; axis < 3; ++axis) {
        connect(m_turn[axis], &QDoubleSpinBox::valueChanged, this, [this, axis](double typed) {
            edit(tr("Turn Bone"), [&](Character& character, BoneIndex bone) {
                Vec3 degrees = turnDegreesOf(character, bone); // The other two keep the digits that are not shown.
                degrees[axis] = typed;
                return setTurnDegrees(character, bone, degrees);
            });
        });
        connect(m_lower[axis], &QDoubleSpinBox::valueChanged, this, &BonePanel::takeLimits);
        connect(m_upper[axis], &QDoubleSpinBox::valueChanged, this, &BonePanel::takeLimits);
    }
    connect(m_handles, &HandleBoxes::chosen, this, [this](const Handles& handles) {
        edit(tr("Set Handles"), [&](Character& edited, BoneIndex bone) { return setHandles(edited, bone, handles); });
    });
    connect(m_limited, &QCheckBox::clicked, this, &BonePanel::takeLimits);
    connect(m_order, &QComboBox::activated, this, [this] {
        edit(tr("Set Euler Order"), [this](Character& character, BoneIndex bone) {
            return setEulerOrder(character, bone, static_cast<EulerOrder>(m_order->currentData().toInt()));
        });
    });
    connect(m_rollMethod, &QComboBox::activated, this, [this] {
        edit(tr("Set Roll Method"), [this](Character& character, BoneIndex bone) {
            return setRollMethod(character, bone, static_cast<RollMethod>(m_rollMethod->currentData().toInt()));
        });
    });
}

void BonePanel::edit(const QString& label, const std::function<Status(Character&, BoneIndex)>& change)
{
    if (m_shown && character().skeleton.contains(*m_shown))
        document().edit(label, [&](Character& character) { return change(character, *m_shown); });
}

void BonePanel::takeLimits()
{
    const auto limits =
        m_limited->isChecked() ? std::optional(IkLimits{degreesIn(m_lower), degreesIn(m_upper)}) : std::nullopt;
    edit(tr("Set IK Limits"),
         [&](Character& character, BoneIndex bone) { return setIkLimits(character, bone, limits); });
}

void BonePanel::refresh()
{
    const auto& bones = document().selection().bones;
    m_shown = bones.size() == 1 ? std::optional(bones[0]) : std::nullopt;
    showBone(*m_bone, character().skeleton, m_shown, tr("Choose one bone"));
    m_details->setVisible(m_shown.has_value());
    if (!m_shown)
        return;
    const BonePosing& posing = character().boneSettings[*m_shown].posing;
    showDegrees(m_turn, turnDegreesOf(character(), *m_shown));
    m_order->setCurrentIndex(m_order->findData(static_cast<int>(posing.eulerOrder)));
    m_rollMethod->setCurrentIndex(m_rollMethod->findData(static_cast<int>(rollMethodOf(character(), *m_shown))));
    m_handles->display(posing.handles);
    const IkLimits limits = posing.ikLimits.value_or(IkLimits());
    m_limited->setChecked(posing.ikLimits.has_value());
    showDegrees(m_lower, limits.lowerDegrees, m_limited->isChecked());
    showDegrees(m_upper, limits.upperDegrees, m_limited->isChecked());
    showPosed();
}

void BonePanel::showPosed()
{
    if (!isVisible() || !m_shown || !character().skeleton.contains(*m_shown))
        return;
    QStringList angles;
    for (const double degrees : posedDegreesOf(character(), m_stage.posed(), *m_shown))
        angles << QString::number(withoutNegativeZero(degrees), 'f', 1) + "°";
    m_posed->setText(tr("As posed: %1").arg(angles.join(", ")));
}

} // namespace rigwright
