#pragma once

#include <QWidget>

class QSortFilterProxyModel;
class QTreeView;

namespace rigwright {

class Document;
class SkeletonModel;

/// The bone tree with its filter. Bones are dragged from here on to nodes, or on to another bone to reparent them.
class SkeletonTree : public QWidget {
    Q_OBJECT

public:
    explicit SkeletonTree(Document& document, QWidget* parent = nullptr);

private:
    void expandAndFit();
    void showSelection();
    void takeSelection();

    Document& m_document;
    SkeletonModel* m_model;
    QSortFilterProxyModel* m_filter;
    QTreeView* m_view;
    bool m_syncing = false;
};

} // namespace rigwright
