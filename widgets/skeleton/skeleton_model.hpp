#pragma once

#include "core/character/hierarchy.hpp"

#include <QAbstractItemModel>

namespace rigwright {

struct Character;
class Document;

/// The bones from the start joint down, as a tree with each one's id and mapping state.
class SkeletonModel : public QAbstractItemModel {
    Q_OBJECT

public:
    enum Column { NameColumn, IdColumn, ColumnCount };
    enum Role { LockedRole = Qt::UserRole, HiddenRole, ShortNameRole };

    explicit SkeletonModel(Document& document, QObject* parent = nullptr);

    [[nodiscard]] static BoneIndex boneAt(const QModelIndex& index);
    /// Invalid for a bone that the start joint leaves out.
    [[nodiscard]] QModelIndex indexOf(BoneIndex bone, int column = NameColumn) const;

    QModelIndex index(int row, int column, const QModelIndex& parent) const override;
    QModelIndex parent(const QModelIndex& child) const override;
    int rowCount(const QModelIndex& parent) const override;
    int columnCount(const QModelIndex& parent) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    QStringList mimeTypes() const override;
    QMimeData* mimeData(const QModelIndexList& indexes) const override;
    bool canDropMimeData(const QMimeData* data, Qt::DropAction action, int row, int column,
                         const QModelIndex& parent) const override;

signals:
    /// Any bone's icon or label may have changed. One repaint is far cheaper than a `dataChanged` for each parent.
    void statesChanged();

private:
    void followDocument();
    void rebuild();
    [[nodiscard]] std::span<const BoneIndex> childrenAt(const QModelIndex& parent) const;
    [[nodiscard]] QString description(BoneIndex bone) const;

    Document& m_document;
    std::shared_ptr<const Character> m_shown;
    Hierarchy m_hierarchy;
    std::vector<BoneIndex> m_tops;
    PerBone<std::optional<int>> m_rows;
    std::string m_sharedPrefix;
    PerBone<int> m_ids; ///< Depth first from the start joint, as `inspect` lists them.
};

} // namespace rigwright
