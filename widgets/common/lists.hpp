#pragma once

#include <QTreeWidget>

#include <vector>

/// Short lists of bones or nodes in a side panel.
namespace rigwright {

/// The first column takes the room that the others leave.
[[nodiscard]] QTreeWidget* flatList(const QString& name, const QStringList& titles);

/// In pixels. `setFixedHeight` alone is not enough: beside a label that wraps, a layout would give it no room.
void fixHeight(QTreeWidget& list, int height);

/// Gives the list this many rows, and returns them. Rows are reused, so the scroll position and a click survive.
[[nodiscard]] std::vector<QTreeWidgetItem*> resizeList(QTreeWidget& list, std::size_t rows);

void showName(QTreeWidgetItem& item, const QIcon& icon, const QString& name);

/// Fills a row's first column, and notes the `BoneIndex` or `NodeId` that the row stands for.
template <class Id>
void showEntry(QTreeWidgetItem& item, Id id, const QIcon& icon, const QString& name)
{
    item.setData(0, Qt::UserRole, static_cast<uint>(id));
    showName(item, icon, name);
}

template <class Id>
[[nodiscard]] Id idOf(const QTreeWidgetItem& item)
{
    return static_cast<Id>(item.data(0, Qt::UserRole).toUInt());
}

} // namespace rigwright
