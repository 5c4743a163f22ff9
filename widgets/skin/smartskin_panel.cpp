#include "widgets/skin/smartskin_panel.hpp"

#include "core/ik/bone_edits.hpp"
#include "core/math/euler.hpp"
#include "core/skin/channels.hpp"
#include "core/skin/smartskin.hpp"
#include "core/skin/smartskin_edits.hpp"
#include "widgets/common/lists.hpp"
#include "widgets/common/text.hpp"
#include "widgets/common/value_slider.hpp"
#include "widgets/document/stage.hpp"
#include "widgets/skin/skin_actions.hpp"
#include "widgets/skin/skin_focus.hpp"
#include "widgets/skin/smartskin_tool.hpp"

#include <QMenu>

namespace rigwright {
namespace {

QStringList driveTitles()
{
    return {QObject::tr("X angle"), QObject::tr("Y angle"), QObject::tr("Z angle"), QObject::tr("Whole rotation")};
}

QString angleOfKey(SmartDrive drive, const SmartKey& key)
{
    if (drive != SmartDrive::Rotation)
        return QString("%1°").arg(qRound(driveDegrees(drive, key.rotation)));
    const Vec3 degrees = toEulerDegrees(key.rotation, EulerOrder::Automatic);
    return QString("%1°, %2°, %3°").arg(qRound(degrees.x())).arg(qRound(degrees.y())).arg(qRound(degrees.z()));
}

QString contentsOfKey(const SmartKey& key)
{
    std::size_t vertices = 0;
    for (const VertexCorrection& correction : key.vertices)
        vertices += correction.moves.size();
    return toQt(key.name) + '\n' +
           QObject::tr("Vertices: %L1, bones: %2, blend shapes: %3")
               .arg(vertices)
               .arg(key.bones.size())
               .arg(key.shapes.size());
}

/// Refills it only when the items differ, so that its choice and an open list survive.
void showItems(QComboBox& box, const QStringList& items)
{
    QStringList held;
    for (int i = 0; i < box.count(); ++i)
        held << box.itemText(i);
    if (held == items)
        return;
    box.clear();
    box.addItems(items);
}

} // namespace

SmartskinPanel::SmartskinPanel(Document& document, const Parts& parts, QWidget* parent)
    : Panel(document, parent),
      m_parts(parts),
      m_smartskin(comboBox("smartskin")),
      m_empty(hintLabel(tr("A smartskin corrects the skin as a bone turns: an elbow's crease, a muscle's bulge. Select "
                           "the bone and press +."))),
      m_details(new QWidget),
      m_form(new Form),
      m_drive(comboBox("smartDrive")),
      m_reach(new ValueSlider({"smartReach", 0, 25, 1, 0.5, "%"})),
      m_shape(comboBox("smartShape")),
      m_shapeWeight(new ValueSlider({"smartShapeWeight", -100, 100, 0, 5, "%"})),
      m_keys(flatList("smartKeys", {tr("Key at"), tr("Share")}))
{
    using enum SkinActions::Command;
    m_smartskin->setToolTip(tr("The smartskin to work on"));
    m_smartskin->setPlaceholderText(tr("No smartskin"));
    buildForm();
    buildKeys();
    bindSliders();

    QHBoxLayout* tools = row({});
    for (QAction* action : parts.toolActions)
        tools->addWidget(toolButton(action));
    tools->addStretch();
    QVBoxLayout* details = column(m_details);
    details->setSpacing(6);
    details->addLayout(tools);
    details->addLayout(m_form);
    details->addLayout(row({headingLabel(tr("Keys")), nullptr, toolButton(parts.actions[AddKey]),
                            toolButton(parts.actions[ClearKey]), toolButton(parts.actions[RemoveKey])}));
    details->addWidget(m_keys, 1);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(8, 8, 8, 8);
    layout->addLayout(
        row({m_smartskin, toolButton(parts.actions[AddSmartskin]), toolButton(parts.actions[RemoveSmartskin])}));
    layout->addWidget(m_empty, 1, Qt::AlignTop);
    layout->addWidget(m_details, 1);

    connect(&parts.focus, &SkinFocus::changed, this, &SmartskinPanel::requestRefresh);
    connect(&parts.stage, &Stage::changed, this, &SmartskinPanel::requestRefresh);
    connect(m_smartskin, &QComboBox::activated, this, [this](int index) {
        m_parts.focus.setSmartskin(static_cast<std::size_t>(index));
        this->document().selectBones({character().skin->smartskins[*m_parts.focus.smartskin()].bone});
    });
}

void SmartskinPanel::buildForm()
{
    m_drive->addItems(driveTitles());
    m_drive->setToolTip(tr("What the keys follow: one Euler angle of the bone, or its whole rotation"));
    m_form->addRow(tr("Follows"), m_drive);
    for (char letter = 'X'; ValueSlider * &slider : m_turn) {
        const QChar axis(letter++);
        slider = new ValueSlider({QString("smartTurn") + axis, -180, 180, 0, 5, "°"});
        slider->setToolTip(tr("Degrees from rest, about the bone's own %1").arg(axis));
        m_form->addRow(tr("Turn %1").arg(axis), slider);
    }
    m_reach->setToolTip(tr("How far round a dragged vertex the skin goes with it, in percent of the character's size"));
    m_shape->setToolTip(tr("A blend shape to key to this rotation"));
    m_shapeWeight->setToolTip(
        tr("The percentage added to that shape's weight at this rotation.\nThe bone must be turned from rest."));
    m_form->addRow(tr("Reach"), m_reach);
    m_form->addRow(tr("Shape"), m_shape);
    m_form->addRow(tr("Weight"), m_shapeWeight);

    connect(m_shape, &QComboBox::activated, this, &SmartskinPanel::requestRefresh);
    connect(m_drive, &QComboBox::activated, this, [this](int index) {
        document().edit(tr("Change What Smartskin Follows"), [&](Character& edited) {
            return setSmartDrive(edited, m_parts.focus.smartskin().value_or(0), static_cast<SmartDrive>(index));
        });
    });
}

void SmartskinPanel::buildKeys()
{
    m_keys->setContextMenuPolicy(Qt::CustomContextMenu);
    m_keys->setToolTip(
        tr("Click a key to turn the bone to it. Right-click to move it to the bone's present rotation."));
    connect(m_keys, &QTreeWidget::clicked, this, [this](const QModelIndex& index) { goToRow(index.row()); });
    connect(m_keys, &QWidget::customContextMenuRequested, this, [this](QPoint pixel) {
        const int row = m_keys->indexAt(pixel).row();
        if (row < 1)
            return;
        QMenu menu(this);
        menu.addAction(tr("Move Key to the Present Rotation"), this, [this, row] {
            document().edit(tr("Move Smartskin Key"), [&](Character& edited) {
                return moveKeyToPose(edited, m_parts.stage.posed(), m_parts.focus.smartskin().value_or(0),
                                     static_cast<std::size_t>(row - 1));
            });
        });
        menu.exec(m_keys->viewport()->mapToGlobal(pixel));
    });
}

void SmartskinPanel::bindSliders()
{
    for (int axis = 0; axis < 3; ++axis) {
        m_turn[axis]->bind(document(), tr("Turn Bone"), [this, axis](Character& edited, double value) {
            const BoneIndex bone = edited.skin->smartskins.at(m_parts.focus.smartskin().value_or(0)).bone;
            const Stage& stage = m_parts.stage;
            Vec3 degrees = posedDegreesOf(character(), stage.posed(), bone);
            degrees[axis] = value;
            return setPosedDegrees(edited, stage.posed(), stage.moment(), bone, degrees);
        });
    }
    m_shapeWeight->bind(document(), tr("Key Blend Shape"), [this](Character& edited, double percent) {
        const auto& [mesh, shape] = m_shapes.at(static_cast<std::size_t>(m_shape->currentIndex()));
        return setShapeCorrection(edited, m_parts.stage.posed(), m_parts.focus.smartskin().value_or(0),
                                  {mesh, shape, percent / 100});
    });
    for (const auto signal : {&ValueSlider::slid, &ValueSlider::chosen}) {
        connect(m_reach, signal, this, [this](double percent) {
            m_parts.tool.setReach(percent / 100);
            emit toolChanged();
        });
    }
}

void SmartskinPanel::goToRow(int row)
{
    const std::size_t smartskin = m_parts.focus.smartskin().value_or(0);
    m_parts.stage.setMoment(std::nullopt);
    document().edit(tr("Go to Smartskin Key"), [&](Character& edited) {
        releaseGoalOver(edited, m_parts.stage.posed(), std::nullopt, edited.skin->smartskins.at(smartskin).bone);
        return row == 0 ? clearTurn(edited, edited.skin->smartskins.at(smartskin).bone)
                        : goToKey(edited, smartskin, static_cast<std::size_t>(row - 1));
    });
}

void SmartskinPanel::refresh()
{
    const auto& smartskins = character().skin->smartskins;
    const auto current = m_parts.focus.smartskin();
    QStringList titles;
    for (const Smartskin& each : smartskins)
        titles << toQt(character().skeleton[each.bone].name) + " · " + driveTitles()[static_cast<int>(each.drive)];
    showItems(*m_smartskin, titles);
    m_smartskin->setCurrentIndex(current ? static_cast<int>(*current) : -1);
    m_empty->setVisible(!current);
    m_details->setVisible(current.has_value());
    if (!current)
        return;
    const Smartskin& smartskin = smartskins[*current];
    m_drive->setCurrentIndex(static_cast<int>(smartskin.drive));
    const Vec3 degrees = posedDegreesOf(character(), m_parts.stage.posed(), smartskin.bone);
    for (int axis = 0; axis < 3; ++axis)
        m_turn[axis]->display(qRound(degrees[axis]));
    m_reach->display(100 * m_parts.tool.reach());
    showShapes(smartskin);
    showKeys(smartskin);
}

void SmartskinPanel::showKeys(const Smartskin& smartskin)
{
    const Posed& posed = m_parts.stage.posed();
    const std::vector<double> weights =
        keyWeights(smartskin, rotationFromRest(character(), posed.solved, smartskin.bone));
    const auto atPose = keyAtPose(character(), posed, *m_parts.focus.smartskin());
    const std::vector<QTreeWidgetItem*> items = resizeList(*m_keys, weights.size() + 1);
    const auto show = [](QTreeWidgetItem& item, const QString& title, double weight, bool here) {
        item.setText(0, title);
        item.setText(1, QString("%1%").arg(qRound(100 * weight)));
        item.setSelected(here);
    };
    double atRest = 1;
    for (std::size_t key = 0; key < weights.size(); ++key) {
        show(*items[key + 1], angleOfKey(smartskin.drive, smartskin.keys[key]), weights[key], key == atPose);
        items[key + 1]->setToolTip(0, literalToolTip(contentsOfKey(smartskin.keys[key])));
        atRest -= weights[key];
    }
    show(*items[0], tr("Rest"), atRest, !canKeyPose(character(), posed, *m_parts.focus.smartskin()));
}

void SmartskinPanel::showShapes(const Smartskin& smartskin)
{
    m_shapes.clear();
    QStringList titles;
    for (const BlendShapeGroup& group : blendShapeGroupsOf(character())) {
        for (const NamedValue& shape : group.weights) {
            m_shapes.emplace_back(group.mesh, shape.name);
            titles << toQt(shape.name) + " · " + toQt(group.mesh);
        }
    }
    showItems(*m_shape, titles);
    m_form->setRowVisible(m_shape, !m_shapes.empty());
    m_form->setRowVisible(m_shapeWeight, !m_shapes.empty());
    if (m_shapes.empty())
        return;
    const auto& [mesh, shape] = m_shapes.at(static_cast<std::size_t>(m_shape->currentIndex()));
    const Posed& posed = m_parts.stage.posed();
    const std::vector<double> weights =
        keyWeights(smartskin, rotationFromRest(character(), posed.solved, smartskin.bone));
    double added = 0;
    for (std::size_t key = 0; key < weights.size(); ++key)
        for (const ShapeCorrection& correction : smartskin.keys[key].shapes)
            added += correction.mesh == mesh && correction.shape == shape ? weights[key] * correction.weight : 0;
    m_shapeWeight->display(qRound(100 * added));
    m_shapeWeight->setEnabled(canKeyPose(character(), posed, *m_parts.focus.smartskin()));
}

} // namespace rigwright
