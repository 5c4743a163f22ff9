#include "widgets/skeleton/skeleton_tree.hpp"

#include "core/rig/bone_editing.hpp"
#include "widgets/common/controls.hpp"
#include "widgets/common/icons.hpp"
#include "widgets/document/document.hpp"
#include "widgets/skeleton/bone_commands.hpp"
#include "widgets/skeleton/bone_drag.hpp"
#include "widgets/skeleton/bone_menu.hpp"
#include "widgets/skeleton/skeleton_model.hpp"

#include <QDropEvent>
#include <QHeaderView>
#include <QLineEdit>
#include <QPainter>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QSortFilterProxyModel>
#include <QStyledItemDelegate>
#include <QTreeView>

namespace rigwright {
namespace {

/// Scrolls only up and down to show a bone, so that a click does not push the ids out of sight.
class BoneView : public QTreeView {
public:
    explicit BoneView(Document& document) : m_document(document) {}

    void scrollTo(const QModelIndex& index, ScrollHint hint) override
    {
        const int across = horizontalScrollBar()->value();
        QTreeView::scrollTo(index, hint);
        horizontalScrollBar()->setValue(across);
    }

protected:
    void paintEvent(QPaintEvent* event) override
    {
        QTreeView::paintEvent(event);
        if (model()->rowCount() > 0)
            return;
        QPainter painter(viewport());
        painter.setPen(palette().placeholderText().color());
        painter.drawText(viewport()->rect(), Qt::AlignCenter | Qt::TextWordWrap,
                         SkeletonTree::tr("No bone matches the filter."));
    }

    void dropEvent(QDropEvent* event) override
    {
        stopAutoScroll();
        setState(NoState);
        viewport()->update();
        const std::vector<BoneIndex> bones = BoneDrag::bonesIn(event->mimeData(), m_document);
        const QModelIndex target =
            qobject_cast<QSortFilterProxyModel*>(model())->mapToSource(indexAt(event->position().toPoint()));
        const auto parent = target.isValid() ? SkeletonModel::boneAt(target) : rootParent(m_document.character());
        // Letting go where the drag began is how a user gives it up.
        if (bones.empty() || std::ranges::count(bones, parent) > 0)
            return;
        event->setDropAction(Qt::CopyAction); // After a move, the view would ask the model to remove the rows.
        event->accept();
        const bool follows = event->modifiers().testFlag(Qt::ShiftModifier);
        reparentBonesIn(m_document, bones, parent, follows ? ClipMotion::FollowsParent : ClipMotion::Kept);
    }

private:
    Document& m_document;
};

/// Shows a bone by its short name, and marks a locked or hidden one after that.
class BoneMarks : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        QStyledItemDelegate::paint(painter, option, index);
        constexpr int side = 13;
        QRect place(0, option.rect.center().y() - side / 2, side, side);
        for (const auto& [role, name] :
             {std::pair(SkeletonModel::LockedRole, "lock"), {SkeletonModel::HiddenRole, "hide"}}) {
            if (!index.data(role).toBool())
                continue;
            place.moveLeft(std::max(place.right(), option.rect.left() + sizeHint(option, index).width()) + 2);
            icon(name).paint(painter, place);
        }
    }

protected:
    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override
    {
        QStyledItemDelegate::initStyleOption(option, index);
        option->text = index.data(SkeletonModel::ShortNameRole).toString();
    }
};

} // namespace

SkeletonTree::SkeletonTree(Document& document, QWidget* parent)
    : QWidget(parent),
      m_document(document),
      m_model(new SkeletonModel(document, this)),
      m_filter(new QSortFilterProxyModel(this)),
      m_view(new BoneView(document))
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
    m_view->setSelectionMode(QAbstractItemView::ExtendedSelection);
    m_view->setDragDropMode(QAbstractItemView::DragDrop);
    m_view->setDragDropOverwriteMode(true); // Bones are dropped on a row, and never between two.
    m_view->setExpandsOnDoubleClick(false); // That renames.
    m_view->setItemDelegateForColumn(SkeletonModel::NameColumn, new BoneMarks(this));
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
    PerBone<int> depths;
    for (const Bone& bone : m_document.character().skeleton)
        depths.add(bone.parent ? depths[*bone.parent] + 1 : 1);
    m_view->setIndentation(std::clamp(70 / std::ranges::max(depths), 3, 9)); // So that the deepest name has room.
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
