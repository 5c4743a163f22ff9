#pragma once

#include "widgets/body/bone_table_model.hpp"

#include <QTableView>

namespace rigwright {

/// Shows a `BoneTableModel`. It sorts, hides the bones that are switched off, gives every selected cell the value
/// entered in one, copies and pastes as a spreadsheet does, and shares the document's selection.
class BoneTable : public QTableView {
    Q_OBJECT

public:
    BoneTable(Document& document, std::vector<Column> columns, QWidget* parent = nullptr);

    void hideSwitchedOff(bool hidden);
    void copy() const;
    void paste();

protected:
    using QTableView::edit;
    bool edit(const QModelIndex& index, EditTrigger trigger, QEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    class Rows;

    void fitColumns();
    void sortBy(int column);
    bool fill(const QModelIndex& edited, const QString& text);
    [[nodiscard]] BoneIndex boneAt(int row) const;
    [[nodiscard]] std::vector<BoneIndex> selectedBones() const;
    void followSelection();

    Document& m_document;
    BoneTableModel* m_model;
    Rows* m_rows;
    QItemSelection m_beforeClick; ///< A double-click's first click narrows the selection, which is then put back.
    QVariant m_valueBeforeClick;
    bool m_following = false;
};

} // namespace rigwright
