#pragma once

#include <QStyledItemDelegate>

#include <functional>

namespace rigwright {

/// Edits a cell as plain text, or from a list where it has choices. Either way the model gets text.
/// A spin box would quietly clamp a number out of range, which must be refused instead.
class CellDelegate : public QStyledItemDelegate {
public:
    using Choices = std::function<QStringList(const QModelIndex&)>;

    CellDelegate(Choices choices, QObject* parent) : QStyledItemDelegate(parent), m_choices(std::move(choices)) {}

    QWidget* createEditor(QWidget* parent, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    void setEditorData(QWidget* editor, const QModelIndex& index) const override;
    void setModelData(QWidget* editor, QAbstractItemModel* model, const QModelIndex& index) const override;

protected:
    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override;

private:
    Choices m_choices;
};

} // namespace rigwright
