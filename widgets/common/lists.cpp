#include "widgets/common/lists.hpp"

#include "widgets/common/text.hpp"

#include <QHeaderView>

namespace rigwright {

QTreeWidget* flatList(const QString& name, const QStringList& titles)
{
    auto* list = new QTreeWidget;
    list->setObjectName(name);
    list->setHeaderLabels(titles);
    list->setRootIsDecorated(false);
    list->setTextElideMode(Qt::ElideMiddle);
    list->header()->setStretchLastSection(false);
    list->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    list->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    list->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    list->setMinimumHeight(100);
    return list;
}

void fixHeight(QTreeWidget& list, int height)
{
    list.setFixedHeight(height);
    list.setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
}

std::vector<QTreeWidgetItem*> resizeList(QTreeWidget& list, std::size_t rows)
{
    const auto count = static_cast<int>(rows);
    while (list.topLevelItemCount() > count)
        delete list.topLevelItem(count);
    std::vector<QTreeWidgetItem*> items;
    items.reserve(rows);
    for (int row = 0; row < count; ++row)
        items.push_back(row < list.topLevelItemCount() ? list.topLevelItem(row) : new QTreeWidgetItem(&list));
    return items;
}

void showName(QTreeWidgetItem& item, const QIcon& icon, const QString& name)
{
    item.setData(0, Qt::DecorationRole, icon.isNull() ? QVariant() : QVariant(icon));
    item.setText(0, name);
    item.setToolTip(0, literalToolTip(name));
}

} // namespace rigwright
