#include "widgets/skeleton/skeleton_tree.hpp"

#include "widgets/common/controls.hpp"
#include "widgets/document/document.hpp"
#include "widgets/skeleton/bone_menu.hpp"
#include "widgets/skeleton/skeleton_model.hpp"

#include <QHeaderView>
#include <QLineEdit>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QSortFilterProxyModel>
#include <QTreeView>

namespace rigwright {
namespace {

/// Scrolls only up and down to show a bone, so that a click does not push the ids out of sight.
class BoneView : public QTreeView {
public:
    void scrollTo(const QModelIndex& index, ScrollHint hint) override
    {
        const int across = horizontalScrollBar()->value();
        QTreeView::scrollTo(index, hint);
        horizontalScrollBar()->setValue(across);
    }
};

} // namespace

SkeletonTree::SkeletonTree(Document& document, QWidget* parent)
    : QWidget(parent),
      m_document(document),
      m_model(new SkeletonModel(document, this)),
      m_filter(new QSortFilterProxyModel(this)),
      m_view(new BoneView)
{
    m_filter->setSourceModel(m_model);
    m_filter->setRecursiveFilteringEnabled(true);
    m_filter->setFilterCaseSensitivity(Qt::CaseInsensitive);
    m_filter->setFilterKeyColumn(-1);

    auto* search = new QLineEdit;
    search->setObjectName("boneFilter");
    search->setPlaceholderText(tr("Filter by name or id"));
    search->setClearButtonEnabled(true);

    m_view->setObjectName("skeletonTree");
    m_view->setModel(m_filter);
    m_view->setFrameShape(QFrame::NoFrame);
    m_view->setUniformRowHeights(true);
    m_view->setIndentation(9); // Rigs are deep.
    m_view->setSelectionMode(QAbstractItemView::ExtendedSelection);
    m_view->setDragDropMode(QAbstractItemView::DragOnly);
    m_view->setContextMenuPolicy(Qt::CustomContextMenu);
    m_view->header()->swapSections(SkeletonModel::NameColumn, SkeletonModel::IdColumn);
    m_view->header()->setSectionsMovable(false);
    m_view->header()->setMinimumSectionSize(24);

    QVBoxLayout* layout = column(this);
    layout->addLayout(row({search}, 4));
    layout->addWidget(m_view);

    connect(search, &QLineEdit::textChanged, this, [this](const QString& text) {
        {
            const QScopedValueRollback syncing(m_syncing, true); // Hiding a bone does not deselect it.
            m_filter->setFilterFixedString(text);
        }
        expandAndFit();
    });
    connect(m_filter, &QAbstractItemModel::modelReset, this, &SkeletonTree::expandAndFit);
    connect(m_model, &SkeletonModel::statesChanged, m_view->viewport(), qOverload<>(&QWidget::update));
    connect(&document, &Document::selectionChanged, this, &SkeletonTree::showSelection);
    connect(m_view->selectionModel(), &QItemSelectionModel::selectionChanged, this, &SkeletonTree::takeSelection);
    connect(m_view, &QWidget::customContextMenuRequested, this, [this](QPoint at) {
        if (const QModelIndex index = m_filter->mapToSource(m_view->indexAt(at)); index.isValid())
            showBoneMenu(m_document, SkeletonModel::boneAt(index), this, m_view->viewport()->mapToGlobal(at));
    });
    expandAndFit();
}

void SkeletonTree::expandAndFit()
{
    m_view->expandAll();
    m_view->header()->setResizeContentsPrecision(500);
    m_view->resizeColumnToContents(SkeletonModel::NameColumn);
    const QString widestId = QString::number(m_document.character().skeleton.size());
    m_view->setColumnWidth(SkeletonModel::IdColumn, fontMetrics().horizontalAdvance(widestId) + 12);
    showSelection();
}

void SkeletonTree::showSelection()
{
    if (m_syncing)
        return;
    const QScopedValueRollback syncing(m_syncing, true);
    QItemSelection rows;
    for (const BoneIndex bone : m_document.selection().bones)
        if (const QModelIndex index = m_filter->mapFromSource(m_model->indexOf(bone)); index.isValid())
            rows.select(index, index.siblingAtColumn(SkeletonModel::IdColumn));
    m_view->selectionModel()->select(rows, QItemSelectionModel::ClearAndSelect);
    if (!rows.isEmpty()) {
        m_view->selectionModel()->setCurrentIndex(rows.first().topLeft(), QItemSelectionModel::NoUpdate);
        m_view->scrollTo(rows.last().topLeft());
        m_view->scrollTo(rows.first().topLeft());
    }
}

void SkeletonTree::takeSelection()
{
    if (m_syncing)
        return;
    const QScopedValueRollback syncing(m_syncing, true);
    std::vector<BoneIndex> bones;
    for (const QModelIndex& index : m_view->selectionModel()->selectedRows())
        bones.push_back(SkeletonModel::boneAt(m_filter->mapToSource(index)));
    m_document.selectBones(std::move(bones));
}

} // namespace rigwright
