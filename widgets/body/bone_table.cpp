#include "widgets/body/bone_table.hpp"

#include "widgets/body/cell_delegate.hpp"
#include "widgets/body/cell_text.hpp"
#include "widgets/document/document.hpp"

#include <QApplication>
#include <QClipboard>
#include <QColorDialog>
#include <QHeaderView>
#include <QKeyEvent>
#include <QScopedValueRollback>
#include <QSortFilterProxyModel>

#include <algorithm>
#include <set>

namespace rigwright {

/// Every edit of a cell passes through here, which is where it spreads to the selection.
class BoneTable::Rows : public QSortFilterProxyModel {
public:
    explicit Rows(BoneTable& table) : QSortFilterProxyModel(&table), m_table(table) {}

    bool setData(const QModelIndex& index, const QVariant& value, int role) override
    {
        if (role == Qt::CheckStateRole)
            return m_table.fill(index, value.toInt() == Qt::Checked ? "TRUE" : "FALSE");
        return m_table.fill(index, value.toString());
    }

private:
    BoneTable& m_table;
};

BoneTable::BoneTable(Document& document, std::vector<Column> columns, QWidget* parent)
    : QTableView(parent),
      m_document(document),
      m_model(new BoneTableModel(document, std::move(columns), this)),
      m_rows(new Rows(*this))
{
    setObjectName("boneTable");
    m_rows->setSourceModel(m_model);
    m_rows->setSortRole(BoneTableModel::valueRole);
    m_rows->setSortCaseSensitivity(Qt::CaseInsensitive);
    m_rows->setFilterRole(Qt::EditRole);
    m_rows->setFilterKeyColumn(BoneTableModel::switchColumn);
    setModel(m_rows);
    setItemDelegate(
        new CellDelegate([this](const QModelIndex& cell) { return m_model->column(cell.column()).choices; }, this));
    setEditTriggers(DoubleClicked | EditKeyPressed | AnyKeyPressed);
    setWordWrap(false);
    setTextElideMode(Qt::ElideMiddle);
    setHorizontalScrollMode(ScrollPerPixel);
    verticalHeader()->hide();
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 6);
    horizontalHeader()->setHighlightSections(false);
    fitColumns();

    connect(horizontalHeader(), &QHeaderView::sectionClicked, this, &BoneTable::sortBy);
    connect(&document, &Document::selectionChanged, this, &BoneTable::followSelection);
    connect(selectionModel(), &QItemSelectionModel::selectionChanged, this, [this] {
        if (!m_following)
            m_document.selectBones(selectedBones());
    });
    followSelection();
}

void BoneTable::fitColumns()
{
    const QFontMetrics metrics = fontMetrics();
    horizontalHeader()->setMinimumSectionSize(24);
    for (int place = 0; place < m_model->columnCount(); ++place) {
        const Column& column = m_model->column(place);
        int width = metrics.horizontalAdvance(column.kind == CellKind::Number ? "0.0000" : "000");
        for (const QString& text : column.title.split('\n') + column.choices)
            width = std::max(width, metrics.horizontalAdvance(text));
        setColumnWidth(place, width + 10);
    }
    setColumnWidth(BoneTableModel::nameColumn, std::clamp(sizeHintForColumn(BoneTableModel::nameColumn), 110, 200));
}

/// A click on a header also selects its column, and with Ctrl or Shift only that.
void BoneTable::sortBy(int column)
{
    if (QApplication::keyboardModifiers() == Qt::NoModifier) {
        const bool again = m_rows->sortColumn() == column && m_rows->sortOrder() == Qt::AscendingOrder;
        m_rows->sort(column, again ? Qt::DescendingOrder : Qt::AscendingOrder);
    }
    horizontalHeader()->setSortIndicatorShown(true);
    horizontalHeader()->setSortIndicator(m_rows->sortColumn(), m_rows->sortOrder());
}

void BoneTable::hideSwitchedOff(bool hidden)
{
    m_rows->setFilterFixedString(hidden ? "TRUE" : "");
}

BoneIndex BoneTable::boneAt(int row) const
{
    return m_model->boneAt(m_rows->mapToSource(m_rows->index(row, 0)).row());
}

std::vector<BoneIndex> BoneTable::selectedBones() const
{
    std::set<BoneIndex> bones;
    for (const QItemSelectionRange& range : selectionModel()->selection())
        for (int row = range.top(); range.isValid() && row <= range.bottom(); ++row)
            bones.insert(boneAt(row));
    return {bones.begin(), bones.end()};
}

void BoneTable::followSelection()
{
    const std::set wanted(m_document.selection().bones.begin(), m_document.selection().bones.end());
    if (std::ranges::equal(wanted, selectedBones()))
        return;
    // One column and not whole rows, or the next number typed would fill them from end to end.
    const int column = std::max(currentIndex().column(), BoneTableModel::nameColumn);
    QItemSelection cells;
    for (int row = 0; row < m_rows->rowCount(); ++row)
        if (wanted.contains(boneAt(row)))
            cells.select(m_rows->index(row, column), m_rows->index(row, column));
    const QScopedValueRollback quiet(m_following, true);
    selectionModel()->select(cells, QItemSelectionModel::ClearAndSelect);
    if (!cells.isEmpty())
        selectionModel()->setCurrentIndex(cells.front().topLeft(), QItemSelectionModel::NoUpdate);
}

bool BoneTable::fill(const QModelIndex& edited, const QString& text)
{
    const Column& column = m_model->column(edited.column());
    std::vector<BoneTableModel::Entry> entries;
    for (const QModelIndex& cell : selectionModel()->isSelected(edited) ? selectedIndexes() : QModelIndexList{edited})
        if (m_model->column(cell.column()).kind == column.kind)
            entries.push_back({m_rows->mapToSource(cell), text});
    return m_model->setCells(tr("Set %1").arg(column.name()), std::move(entries));
}

void BoneTable::copy() const
{
    std::set<int> rows;
    std::set<int> columns;
    for (const QModelIndex& cell : selectedIndexes()) {
        rows.insert(cell.row());
        columns.insert(cell.column());
    }
    CellBlock block;
    for (const int row : rows) {
        QStringList& line = block.emplace_back();
        for (const int column : columns) {
            const QString text = m_rows->index(row, column).data(Qt::EditRole).toString();
            line << (column == BoneTableModel::nameColumn ? asLiteralCell(text) : text);
        }
    }
    if (!block.empty())
        QApplication::clipboard()->setText(toClipboardText(block));
}

void BoneTable::paste()
{
    const CellBlock block = fromClipboardText(QApplication::clipboard()->text());
    const QModelIndexList selected = selectedIndexes();
    if (block.empty() || selected.isEmpty())
        return;
    const int top = std::ranges::min(selected, {}, &QModelIndex::row).row();
    const int left = std::ranges::min(selected, {}, &QModelIndex::column).column();
    std::vector<BoneTableModel::Entry> entries;
    for (int row = 0; row < std::ssize(block); ++row) {
        for (int column = 0; column < block[row].size(); ++column) {
            const QModelIndex cell = m_rows->index(top + row, left + column);
            if (!cell.isValid()) {
                m_document.refuse({.cause = "what was copied does not fit in the table from this cell"});
                return;
            }
            entries.push_back({m_rows->mapToSource(cell), block[row][column]});
        }
    }
    // One row repeats down the selection, and one value across it too.
    if (block.size() == 1)
        for (const QModelIndex& cell : selected)
            for (int column = 0; column < block[0].size(); ++column)
                entries.push_back(
                    {m_rows->mapToSource(cell.siblingAtColumn(block[0].size() == 1 ? cell.column() : left + column)),
                     block[0][column]});
    m_model->setCells(tr("Paste"), std::move(entries));
}

bool BoneTable::edit(const QModelIndex& index, EditTrigger trigger, QEvent* event)
{
    if (trigger == DoubleClicked && index.flags().testFlag(Qt::ItemIsUserCheckable)) {
        // If it was on the box itself, the first click has done it.
        const QVariant value = index.data(BoneTableModel::valueRole);
        return value != m_valueBeforeClick || fill(index, value.toBool() ? "FALSE" : "TRUE");
    }
    if (!index.flags().testFlag(Qt::ItemIsEditable) || m_model->column(index.column()).kind != CellKind::Colour)
        return QTableView::edit(index, trigger, event);
    if (trigger != DoubleClicked && trigger != EditKeyPressed)
        return false;
    const QPersistentModelIndex cell(index);
    const QColor colour = QColorDialog::getColor(QColor::fromString(cell.data(Qt::EditRole).toString()), this);
    if (colour.isValid() && cell.isValid())
        fill(cell, colour.name());
    return true;
}

void BoneTable::mousePressEvent(QMouseEvent* event)
{
    const QModelIndex cell = indexAt(event->position().toPoint());
    m_beforeClick = selectionModel()->isSelected(cell) ? selectionModel()->selection() : QItemSelection();
    m_valueBeforeClick = cell.data(BoneTableModel::valueRole);
    QTableView::mousePressEvent(event);
}

void BoneTable::mouseDoubleClickEvent(QMouseEvent* event)
{
    const QModelIndex cell = indexAt(event->position().toPoint());
    if (event->button() != Qt::LeftButton || !cell.isValid())
        return;
    if (m_beforeClick.contains(cell))
        selectionModel()->select(m_beforeClick, QItemSelectionModel::ClearAndSelect);
    selectionModel()->setCurrentIndex(cell, QItemSelectionModel::NoUpdate);
    QTableView::mouseDoubleClickEvent(event);
}

void BoneTable::keyPressEvent(QKeyEvent* event)
{
    const QModelIndex cell = currentIndex();
    const bool enter = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    if (event->matches(QKeySequence::Copy))
        copy();
    else if (event->matches(QKeySequence::Paste))
        paste();
    else if (event->matches(QKeySequence::Delete) && cell.isValid() &&
             m_model->column(cell.column()).kind == CellKind::Colour)
        fill(cell, {});
    else if (!enter)
        QTableView::keyPressEvent(event);
    else if (state() != EditingState)
        edit(cell, EditKeyPressed, nullptr);
}

} // namespace rigwright
