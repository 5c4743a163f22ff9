#include "widgets/body/load_physics_dialog.hpp"

#include "core/body/physics_edits.hpp"
#include "widgets/body/cell_delegate.hpp"
#include "widgets/common/controls.hpp"
#include "widgets/common/lists.hpp"
#include "widgets/common/text.hpp"

#include <QDialogButtonBox>
#include <QHeaderView>

namespace rigwright {
namespace {

enum Method { ByName, ById, ByHand };

} // namespace

LoadPhysicsDialog::LoadPhysicsDialog(const Character& character, const Character& other, QWidget* parent)
    : QDialog(parent),
      m_character(character),
      m_other(other),
      m_method(comboBox("matchMethod")),
      m_pairs(flatList("bonePairs", {tr("Bone"), tr("Takes the physics of")})),
      m_count(hintLabel())
{
    setWindowTitle(tr("Load Physics from %1").arg(toQt(other.name)));
    m_method->addItems({tr("By name"), tr("By id"), tr("By hand")});
    QStringList names{QString()};
    for (const BoneIndex bone : includedBones(other))
        names << toQt(other.skeleton[bone].name);
    m_pairs->setItemDelegateForColumn(1, new CellDelegate([names](const QModelIndex&) { return names; }, this));
    m_pairs->setEditTriggers(QAbstractItemView::NoEditTriggers);
    m_pairs->header()->setSectionResizeMode(QHeaderView::Stretch);
    for (const BoneIndex bone : includedBones(character)) {
        auto* item = new QTreeWidgetItem(m_pairs);
        item->setFlags(item->flags() | Qt::ItemIsEditable);
        showEntry(*item, bone, {}, toQt(character.skeleton[bone].name));
    }

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    auto* fields = new Form;
    fields->addRow(tr("Match bones"), m_method);
    auto* layout = new QVBoxLayout(this);
    layout->addLayout(fields);
    layout->addWidget(m_pairs, 1);
    layout->addWidget(m_count);
    layout->addWidget(buttons);
    resize(460, 460);

    match();
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(m_method, &QComboBox::activated, this, &LoadPhysicsDialog::match);
    const auto choose = [this](QTreeWidgetItem* item) { m_pairs->editItem(item, 1); };
    connect(m_pairs, &QTreeWidget::itemDoubleClicked, this, choose);
    connect(m_pairs, &QTreeWidget::itemChanged, this, [this] {
        m_method->setCurrentIndex(ByHand);
        showCount();
    });
}

void LoadPhysicsDialog::match()
{
    if (m_method->currentIndex() == ByHand)
        return;
    const BoneMap found = m_method->currentIndex() == ById ? matchById(m_character, m_other)
                                                           : matchByName(m_character.skeleton, m_other.skeleton);
    const QSignalBlocker quiet(m_pairs);
    for (int row = 0; row < m_pairs->topLevelItemCount(); ++row) {
        QTreeWidgetItem& item = *m_pairs->topLevelItem(row);
        const auto source = found[idOf<BoneIndex>(item)];
        item.setText(1, source ? toQt(m_other.skeleton[*source].name) : QString());
    }
    showCount();
}

BoneMap LoadPhysicsDialog::sources() const
{
    BoneMap sources(m_character.skeleton.size());
    for (int row = 0; row < m_pairs->topLevelItemCount(); ++row) {
        const QTreeWidgetItem& item = *m_pairs->topLevelItem(row);
        sources[idOf<BoneIndex>(item)] = findBone(m_other.skeleton, item.text(1).toStdString());
    }
    return sources;
}

void LoadPhysicsDialog::showCount()
{
    const auto matched = std::ranges::count_if(sources(), [](const auto& source) { return source.has_value(); });
    m_count->setText(tr("%1 of %2 bones are matched, and the rest keep their physics. Double-click a row to choose.")
                         .arg(matched)
                         .arg(m_pairs->topLevelItemCount()));
}

} // namespace rigwright
