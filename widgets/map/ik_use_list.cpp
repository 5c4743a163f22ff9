#include "widgets/map/ik_use_list.hpp"

#include "core/mapping/edits.hpp"
#include "widgets/common/controls.hpp"
#include "widgets/common/icons.hpp"
#include "widgets/common/text.hpp"

#include <QHeaderView>
#include <QTreeWidget>

namespace rigwright {
namespace {

enum Column { NameColumn, ExcludedColumn, RollColumn };

} // namespace

IkUseList::IkUseList(Document& document, QWidget* parent) : Panel(document, parent), m_list(new QTreeWidget)
{
    m_list->setObjectName("ikUse");
    m_list->setHeaderLabels({tr("Bone"), tr("No IK"), tr("Roll")});
    m_list->headerItem()->setToolTip(ExcludedColumn, tr("IK skips this bone, which keeps its place in the chain."));
    m_list->headerItem()->setToolTip(RollColumn, tr("This bone takes a share of the limb's twist. IK then skips it."));
    m_list->setRootIsDecorated(false);
    m_list->setSelectionMode(QAbstractItemView::NoSelection);
    m_list->setTextElideMode(Qt::ElideMiddle);
    m_list->header()->setStretchLastSection(false);
    m_list->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    m_list->header()->setSectionResizeMode(NameColumn, QHeaderView::Stretch);
    m_list->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    m_list->setMinimumHeight(120);
    column(this)->addWidget(m_list);
    connect(m_list, &QTreeWidget::itemChanged, this, &IkUseList::takeCheck);
}

void IkUseList::refresh()
{
    const MappingNode* node = document().currentNode();
    if (!node)
        return;
    const QSignalBlocker quiet(m_list);
    std::vector<BoneIndex> bones = bonesOf(character().skeleton, *node);
    std::ranges::copy(sideBonesOf(character(), *node), std::back_inserter(bones));
    if (std::exchange(m_bones, bones) != bones)
        m_list->clear();
    for (int place = 0; const BoneIndex bone : m_bones) {
        QTreeWidgetItem* item = m_list->topLevelItem(place++);
        if (!item)
            item = new QTreeWidgetItem(m_list);
        item->setText(NameColumn, toQt(character().skeleton[bone].name));
        item->setToolTip(NameColumn, literalToolTip(item->text(NameColumn)));
        item->setIcon(NameColumn, iconOf(document().uses()[bone]));
        const IkUse use = ikUseOf(character().mapping, bone);
        const auto box = [&](bool ticked) {
            return endsAChain(character().mapping, bone) && use == IkUse::Solved
                       ? QVariant()
                       : QVariant(ticked ? Qt::Checked : Qt::Unchecked);
        };
        item->setData(ExcludedColumn, Qt::CheckStateRole, box(use != IkUse::Solved));
        item->setData(RollColumn, Qt::CheckStateRole, box(use == IkUse::Roll));
    }
}

void IkUseList::takeCheck(QTreeWidgetItem* item, int column)
{
    const BoneIndex bone = m_bones[m_list->indexOfTopLevelItem(item)];
    const bool ticked = item->checkState(column) == Qt::Checked;
    IkUse use = ticked ? IkUse::Excluded : IkUse::Solved;
    if (column == RollColumn)
        use = ticked ? IkUse::Roll : IkUse::Excluded;
    document().edit(tr("Change Roll Bone"), [&](Character& character) { return setIkUse(character, bone, use); });
}

} // namespace rigwright
