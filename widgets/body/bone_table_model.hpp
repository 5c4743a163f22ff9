#pragma once

#include "widgets/body/bone_column.hpp"

#include <QAbstractTableModel>

namespace rigwright {

class Document;

/// A row for each included bone: its Id and Bone Name, and then the columns given. The first of those is the toggle
/// that switches a bone on.
class BoneTableModel : public QAbstractTableModel {
    Q_OBJECT

public:
    static constexpr int nameColumn = 1;
    static constexpr int switchColumn = 2;
    /// The value in its own type, to sort by. `Qt::EditRole` gives it as text.
    static constexpr int valueRole = Qt::UserRole;

    struct Entry {
        QModelIndex cell;
        QString text;
    };

    BoneTableModel(Document& document, std::vector<Column> columns, QObject* parent = nullptr);

    [[nodiscard]] const Column& column(int place) const { return m_columns[place]; }
    [[nodiscard]] BoneIndex boneAt(int row) const { return m_bones[row]; }

    /// One undo step. Cells that cannot be edited are passed over, and one refused value refuses them all.
    bool setCells(const QString& label, std::vector<Entry> entries);

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;

private:
    void followDocument();
    [[nodiscard]] Status setCell(Character& character, const Entry& entry) const;

    Document& m_document;
    std::vector<Column> m_columns;
    std::vector<BoneIndex> m_bones;
    PerBone<int> m_ids;
};

} // namespace rigwright
