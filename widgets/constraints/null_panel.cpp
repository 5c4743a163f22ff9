#include "widgets/constraints/null_panel.hpp"

#include "core/base/find_by.hpp"
#include "core/constraints/edits/constraint_edits.hpp"
#include "widgets/common/icons.hpp"
#include "widgets/common/lists.hpp"
#include "widgets/common/text.hpp"
#include "widgets/constraints/constraint_actions.hpp"
#include "widgets/document/stage.hpp"

#include <QLineEdit>

#include <map>

namespace rigwright {

NullPanel::NullPanel(ConstraintFocus& focus, ConstraintActions& actions)
    : Panel(focus.document()),
      m_focus(focus),
      m_tree(flatList("nulls", {tr("Null")})),
      m_hint(hintLabel(
          tr("A null is a target with no geometry. Constrain bones to nulls, and key the nulls to animate them."))),
      m_details(new QWidget),
      m_name(new QLineEdit),
      m_parent(comboBox("nullParent")),
      m_position(makeBoxes({"nullPosition", -100'000, 100'000, 3, 0.01},
                           tr("Metres along the character's left, up and front."), &NullNumbers::position)),
      m_rotation(makeBoxes({"nullRotation", -36'000, 36'000, 1, 5, "°"},
                           tr("Degrees about X, Y and Z. Z, the roll, may pass a full turn."), &NullNumbers::degrees)),
      m_scale(makeBoxes({"nullScale", 0.001, 1000, 3, 0.1}, tr("A factor along each of its own axes."),
                        &NullNumbers::scale)),
      m_keys(new KeyBar(focus, "null", actions.addClip))
{
    m_tree->setHeaderHidden(true);
    m_tree->setIndentation(12);
    m_tree->setItemsExpandable(false);
    fixHeight(*m_tree, 130);
    buildDetails(actions);
    QVBoxLayout* layout = column(this);
    layout->setSpacing(6);
    layout->addLayout(
        row({pushButton(actions.addLimbNulls, tr("Add for Hands and Feet")), nullptr, toolButton(actions.removeNull)}));
    layout->addWidget(m_tree);
    layout->addWidget(m_hint);
    layout->addWidget(m_details);

    connect(m_tree, &QTreeWidget::currentItemChanged, this, [this](const QTreeWidgetItem* item) {
        if (item != nullptr)
            m_focus.select(BoneOrNull{.null = idOf<NullId>(*item)});
    });
    connect(&focus, &ConstraintFocus::changed, this, &NullPanel::requestRefresh);
    connect(&focus.stage(), &Stage::changed, this, &NullPanel::showPlace);
}

void NullPanel::buildDetails(ConstraintActions& actions)
{
    m_name->setObjectName("nullName");
    m_name->setToolTip(tr("No two nulls share a name."));
    m_parent->setToolTip(tr("The null that carries this one. Changing it leaves this one where it is."));
    connect(m_name, &QLineEdit::editingFinished, this, [this] {
        if (m_name->isModified())
            edit(tr("Rename Null"), [this](Character& character, NullId id) {
                return renameNull(character, id, m_name->text().trimmed().toStdString());
            });
    });
    connect(m_parent, &QComboBox::activated, this, [this] {
        edit(tr("Reparent Null"), [this](Character& character, NullId id) {
            return reparentNull(character, id, chosenBoneOrNull(*m_parent, character).null);
        });
    });
    connect(m_keys, &KeyBar::toggled, &actions, &ConstraintActions::toggleNullKey);
    connect(m_keys, &KeyBar::easingChosen, this, [this](bool eased) {
        edit(tr("Set Easing"), [eased](Character& character, NullId id) { return setNullEased(character, id, eased); });
    });

    connect(m_clips, &ClipChoice::chosen, this, [this](const ClipChoice::Clips& clips) {
        edit(tr("Choose Clips"), [&](Character& character, NullId id) {
            setClipsOfFollowers(character, id, clips);
            return Status();
        });
    });
    connect(m_handles, &HandleBoxes::chosen, this, [this](const Handles& handles) {
        edit(tr("Set Handles"), [&](Character& edited, NullId id) { return setNullHandles(edited, id, handles); });
    });

    auto* fields = new Form;
    fields->addRow(tr("Name"), m_name);
    fields->addRow(tr("Parent"), m_parent);
    fields->addRow(tr("Place"), m_position);
    fields->addRow(tr("Turn"), m_rotation);
    fields->addRow(tr("Scale"), m_scale);
    fields->addRow(m_keys);
    fields->addRow(tr("Holds in"), m_clips);
    fields->addRow(m_handles);
    m_details->setLayout(fields);
}

VectorBoxes* NullPanel::makeBoxes(const NumberSpec& spec, const QString& tip, Vec3 NullNumbers::*part)
{
    auto* boxes = new VectorBoxes(spec, tip);
    connect(boxes, &VectorBoxes::typed, this, [this, part](const Vec3& typed) {
        edit(tr("Place Null"), [&](Character& character, NullId id) {
            NullNumbers numbers = numbersOfNull(character, id, m_focus.time());
            numbers.*part = typed;
            return setNullNumbers(character, id, m_focus.time(), numbers);
        });
    });
    return boxes;
}

void NullPanel::edit(const QString& label, const std::function<Status(Character&, NullId)>& change)
{
    if (const auto id = m_focus.subject().null)
        document().edit(label, [&](Character& character) { return change(character, *id); });
}

void NullPanel::showTree()
{
    std::vector<Null> nulls;
    for (const Null& null : character().constraints->nulls)
        nulls.push_back({null.id, null.name, null.parent});
    const QSignalBlocker quiet(m_tree);
    if (nulls != m_listed) {
        m_listed = nulls;
        m_tree->clear();
        m_parent->clear();
        m_parent->addItem(tr("None"));
        std::map<NullId, QTreeWidgetItem*> items;
        for (const Null& null : nulls) {
            auto* item = new QTreeWidgetItem(null.parent ? items.at(*null.parent) : m_tree->invisibleRootItem());
            showEntry(*item, null.id, icon("null"), toQt(null.name));
            items.emplace(null.id, item);
            m_parent->addItem(toQt(null.name));
        }
        m_tree->expandAll();
    }
    QTreeWidgetItem* current = nullptr;
    for (QTreeWidgetItemIterator item(m_tree); *item != nullptr; ++item)
        if (idOf<NullId>(**item) == m_focus.subject().null)
            current = *item;
    m_tree->setCurrentItem(current);
    m_tree->setVisible(!nulls.empty());
}

void NullPanel::showPlace()
{
    const Null* null = m_focus.null();
    if (!isVisible() || null == nullptr)
        return;
    const NullNumbers numbers = numbersOfNull(character(), null->id, m_focus.time());
    m_position->display(numbers.position);
    m_rotation->display(numbers.degrees);
    m_scale->display(numbers.scale);
    m_keys->display(null->place);
}

void NullPanel::refresh()
{
    showTree();
    const Null* null = m_focus.null();
    m_hint->setVisible(null == nullptr);
    m_details->setVisible(null != nullptr);
    if (null == nullptr)
        return;
    m_name->setText(toQt(null->name));
    m_handles->display(null->handles);
    const Constraint* follower =
        findBy(character().constraints->list, BoneOrNull{.null = null->id}, &Constraint::target);
    m_clips->setEnabled(follower != nullptr);
    m_clips->display(character(), follower != nullptr ? follower->clips : std::nullopt);
    const auto parent = std::ranges::find(m_listed, null->parent, &Null::id);
    m_parent->setCurrentIndex(parent == m_listed.end() ? 0 : static_cast<int>(parent - m_listed.begin()) + 1);
    showPlace();
}

} // namespace rigwright
