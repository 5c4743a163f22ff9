#include "widgets/body/cell_delegate.hpp"

#include "widgets/common/controls.hpp"

#include <QCoreApplication>
#include <QKeyEvent>
#include <QLineEdit>
#include <QTimer>

namespace rigwright {

QWidget* CellDelegate::createEditor(QWidget* parent, const QStyleOptionViewItem&, const QModelIndex& index) const
{
    const QStringList choices = m_choices(index);
    if (choices.isEmpty())
        return new QLineEdit(parent);
    QComboBox* box = comboBox("cellChoice");
    box->setParent(parent);
    box->addItems(choices);
    box->setMinimumWidth(box->fontMetrics().horizontalAdvance(choices.front()) + 36);
    connect(box, &QComboBox::activated, box, [box] {
        box->setProperty("chosen", true);
        QCoreApplication::postEvent(box, new QKeyEvent(QEvent::KeyPress, Qt::Key_Enter, {}));
    });
    QTimer::singleShot(0, box, &QComboBox::showPopup);
    return box;
}

void CellDelegate::setEditorData(QWidget* editor, const QModelIndex& index) const
{
    const QString text = index.data(Qt::EditRole).toString();
    if (auto* box = qobject_cast<QComboBox*>(editor)) {
        box->setCurrentText(text);
    } else if (auto* line = qobject_cast<QLineEdit*>(editor)) {
        line->setText(text);
        line->selectAll();
    }
}

void CellDelegate::setModelData(QWidget* editor, QAbstractItemModel* model, const QModelIndex& index) const
{
    // An editor that was only looked into and left must not spread its value over the selection.
    if (const auto* box = qobject_cast<QComboBox*>(editor);
        box != nullptr && (box->hasFocus() || box->property("chosen").toBool()))
        model->setData(index, box->currentText());
    else if (const auto* line = qobject_cast<QLineEdit*>(editor);
             line != nullptr && (line->hasFocus() || line->isModified()))
        model->setData(index, line->text());
}

void CellDelegate::initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const
{
    QStyledItemDelegate::initStyleOption(option, index);
    if (option->features.testFlag(QStyleOptionViewItem::HasCheckIndicator) &&
        !index.flags().testFlag(Qt::ItemIsUserCheckable))
        option->state.setFlag(QStyle::State_Enabled, false);
}

} // namespace rigwright
