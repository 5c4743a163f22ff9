#include "widgets/motion/clip_list.hpp"

#include "core/motion/frames.hpp"
#include "core/motion/made_clip.hpp"
#include "core/motion/recipes.hpp"
#include "widgets/common/controls.hpp"
#include "widgets/common/icons.hpp"
#include "widgets/common/lists.hpp"
#include "widgets/common/text.hpp"
#include "widgets/common/theme.hpp"
#include "widgets/motion/motion_controls.hpp"

#include <QDropEvent>
#include <QHeaderView>
#include <QLineEdit>
#include <QMimeData>

namespace rigwright {
namespace {

std::string clipNameOf(const QTreeWidgetItem& item)
{
    return item.data(0, Qt::UserRole).toByteArray().toStdString();
}

/// An icon's name, and a line for the tooltip.
std::pair<QString, QString> describeOrigin(const ClipRecipe* recipe)
{
    if (recipe == nullptr)
        return {"clip", ClipList::tr("From the character's source")};
    switch (recipe->origin) {
    case ClipOrigin::Own:
        return {"duplicate", ClipList::tr("A copy of %1").arg(toQt(recipe->clip))};
    case ClipOrigin::File:
        return {"open", ClipList::tr("%1, retargeted from %2").arg(toQt(recipe->clip), fromPath(recipe->file))};
    case ClipOrigin::Recorded:
        return {"key", ClipList::tr("Recorded")};
    case ClipOrigin::Blend:
        return {"blend", ClipList::tr("The blend of the enabled behaviours")};
    case ClipOrigin::CrossFade:
        return {"blend", ClipList::tr("From %1 into %2").arg(toQt(recipe->fade.from), toQt(recipe->fade.to))};
    default:
        return {"walk", ClipList::tr("The sample's walk, retargeted")};
    }
}

} // namespace

ClipList::ClipList(ClipActions& clips, QAction* wide)
    : ClipPanel(clips),
      m_summaries(clips.context().services.tasks),
      m_wide(wide),
      m_search(new QLineEdit),
      m_list(flatList("clipList",
                      {tr("Clip"), tr("Length"), tr("m/s"), tr("Turn"), tr("Loop"), tr("Slide"), tr("Depth"), "●"})),
      m_empty(new QWidget),
      m_problem(hintLabel()),
      m_relink(pushButton(clips.relink, tr("Relink…")))
{
    setObjectName("clipDropZone");
    setAcceptDrops(true);
    m_search->setObjectName("clipSearch");
    m_search->setPlaceholderText(tr("Find clips"));
    m_search->setClearButtonEnabled(true);
    m_list->setSelectionMode(QAbstractItemView::ExtendedSelection);
    m_list->setUniformRowHeights(true);
    m_list->header()->setSectionsClickable(true);
    m_list->header()->setMinimumSectionSize(22);
    const QStringList tips{
        tr("Click a title to sort by it, again to reverse that, and once more for the order of adding"),
        tr("In seconds"),
        tr("Speed in metres a second. A walk on the spot has the speed that it would go"),
        tr("From start to end, in degrees to its left"),
        tr("Whether it ends as it starts"),
        tr("How fast planted feet move, in millimetres a second"),
        tr("Penetration: how far the skin goes into the ground or the body, in millimetres"),
        tr("Good, doubtful or bad, by slide and penetration. Click for the worst first")};
    for (int column = 0; column < tips.size(); ++column)
        m_list->headerItem()->setToolTip(column, tips[column]);
    m_list->setEditTriggers(QAbstractItemView::NoEditTriggers);
    m_list->setContextMenuPolicy(Qt::ActionsContextMenu);
    QAction* renaming = makeAction(m_list, {"renameClip", tr("Rename"), {}, Qt::Key_F2}, [this] {
        if (this->clips().recipe() != nullptr)
            m_list->editItem(m_list->currentItem(), 0);
        else
            document().tell(tr("The source's own clips keep their names. Duplicate one to name it."));
    });
    renaming->setShortcutContext(Qt::WidgetShortcut);
    m_list->addActions({renaming, clips.duplicate, clips.relink, clips.remove});
    m_problem->setObjectName("clipProblem");

    QVBoxLayout* empty = pageLayout(m_empty);
    empty->addWidget(hintLabel(tr(
        "This character has no clips. Drop any rig's motion file here, or a folder of them, and it is retargeted.")));
    empty->addWidget(pushButton(clips.walk, tr("Make It Walk"), true));
    empty->addStretch();

    QVBoxLayout* layout = column(this);
    layout->setContentsMargins(4, 0, 4, 4);
    layout->addLayout(row({toolButton(clips.add), toolButton(clips.addFolder), toolButton(clips.walk),
                           toolButton(clips.duplicate), toolButton(clips.remove), m_search, toolButton(wide)},
                          3));
    layout->addWidget(m_list, 1);
    layout->addWidget(m_empty, 1);
    layout->addWidget(m_problem);
    layout->addWidget(m_relink);
    connect(m_list, &QTreeWidget::itemDoubleClicked, renaming, &QAction::trigger);
    connectList();
}

void ClipList::connectList()
{
    connect(m_search, &QLineEdit::textChanged, this, [this] { refresh(); });
    connect(m_wide, &QAction::toggled, this, [this] { requestRefresh(); });
    connect(&m_summaries, &ClipSummaries::measured, this, [this] { requestRefresh(); });
    connect(m_list->header(), &QHeaderView::sectionClicked, this, &ClipList::sortBy);
    connect(m_list, &QTreeWidget::itemSelectionChanged, this, [this] {
        std::vector<std::string> names;
        for (int row = 0; row < m_list->topLevelItemCount(); ++row)
            if (m_list->topLevelItem(row)->isSelected())
                names.push_back(clipNameOf(*m_list->topLevelItem(row)));
        const QTreeWidgetItem* current = m_list->currentItem();
        if (current != nullptr && current->isSelected())
            clips().choose(clipNameOf(*current));
        clips().select(std::move(names));
    });
    connect(m_list, &QTreeWidget::currentItemChanged, this, [this](const QTreeWidgetItem* item) {
        if (item != nullptr && item->isSelected())
            clips().choose(clipNameOf(*item));
    });
    connect(m_list, &QTreeWidget::itemChanged, this, [this](const QTreeWidgetItem* item) { rename(*item); });
}

/// The largest comes first, and so the worst, but for names.
void ClipList::sortBy(int column)
{
    const Qt::SortOrder first = column == Name ? Qt::AscendingOrder : Qt::DescendingOrder;
    const Qt::SortOrder second = column == Name ? Qt::DescendingOrder : Qt::AscendingOrder;
    const bool again = m_sorted == column;
    m_sorted = again && m_order == second ? std::nullopt : std::optional(static_cast<Column>(column));
    m_order = again ? second : first;
    m_list->header()->setSortIndicatorShown(m_sorted.has_value());
    m_list->header()->setSortIndicator(column, m_order);
    refresh();
    m_list->scrollToTop();
}

const ClipSummary* ClipList::summaryOf(const std::string& name) const
{
    const auto clip = findClip(character(), name);
    return clip ? m_summaries.find(character().clips[*clip]) : nullptr;
}

std::vector<std::string> ClipList::shownNames() const
{
    std::vector<std::pair<double, QString>> keys;
    const auto add = [&](const std::string& name) {
        const ClipSummary* summary = summaryOf(name);
        const MadeClip* made = findMadeClip(character(), name);
        const ClipSummary own = summary != nullptr ? *summary : ClipSummary();
        const ClipQuality quality =
            own.quality.value_or(ClipQuality{.fault = made != nullptr && !made->clip ? 1e9 : -1});
        const std::array values{
            0.0,           own.seconds,         own.speed,    own.turnDegrees, own.loops ? 1.0 : 0.0,
            quality.slide, quality.penetration, quality.fault};
        if (toQt(name).contains(m_search->text(), Qt::CaseInsensitive))
            keys.emplace_back(values.at(m_sorted.value_or(Name)), toQt(name));
    };
    for (const Clip& clip : character().clips)
        if (findRecipe(character(), clip.name) == nullptr)
            add(clip.name);
    for (const ClipRecipe& recipe : character().repertoire->recipes)
        add(recipe.name);
    if (m_sorted)
        std::ranges::sort(keys, {}, [](const auto& key) { return std::pair(key.first, key.second.toLower()); });
    if (m_sorted && m_order == Qt::DescendingOrder)
        std::ranges::reverse(keys);
    std::vector<std::string> names;
    names.reserve(keys.size());
    for (const auto& [value, name] : keys)
        names.push_back(name.toStdString());
    return names;
}

void ClipList::rename(const QTreeWidgetItem& item)
{
    const std::string newName = item.text(0).simplified().toStdString();
    clips().edit(tr("Rename Clip"), [&](Character& edited) {
        return renameClip(edited, clipNameOf(item), newName).map([&] { return std::string(newName); });
    });
    requestRefresh();
}

void ClipList::showClip(QTreeWidgetItem& item, const std::string& name) const
{
    const ClipRecipe* recipe = findRecipe(character(), name);
    const auto clip = findClip(character(), name);
    const MadeClip* made = findMadeClip(character(), name);
    const bool failed = !clip && made != nullptr && !made->problems.empty();
    const auto [iconName, origin] = describeOrigin(recipe);
    showName(item, failed ? icon("warning", warningColour()) : icon(iconName), toQt(name));
    item.setToolTip(0, literalToolTip(toQt(name) + '\n' + origin));
    item.setData(0, Qt::UserRole, QByteArray::fromStdString(name));
    item.setFlags(item.flags() | Qt::ItemIsEditable);
    item.setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
    if (clip)
        item.setText(1, tr("%1 s").arg(character().clips[*clip].duration, 0, 'f', 2));
    else
        item.setText(1, failed ? tr("missing") : tr("…"));
    showSummary(item, summaryOf(name));
}

void ClipList::showSummary(QTreeWidgetItem& item, const ClipSummary* summary)
{
    const auto quality = summary != nullptr ? summary->quality : std::nullopt;
    const auto show = [&](Column column, const QString& text) {
        item.setText(column, text);
        item.setTextAlignment(column, Qt::AlignRight | Qt::AlignVCenter);
    };
    show(Speed, summary != nullptr ? QString::number(summary->speed, 'f', 2) : QString());
    show(Turn, summary != nullptr ? tr("%1°").arg(qRound(summary->turnDegrees)) : QString());
    show(Loops, summary != nullptr && summary->loops ? tr("yes") : QString());
    show(Slide, quality ? QString::number(1000 * quality->slide, 'f', 0) : QString());
    show(Penetration, quality ? QString::number(1000 * quality->penetration, 'f', 0) : QString());
    // The shapes differ too, for those who cannot tell the colours apart.
    const std::size_t verdict = quality ? toSize(quality->verdict()) : 0;
    item.setText(Light, quality ? QString(QString("●▲■")[static_cast<int>(verdict)]) : QString());
    item.setForeground(Light, std::array{successColour(), warningColour(), errorColour()}.at(verdict));
    item.setToolTip(Light, quality ? std::array{tr("Good"), tr("Doubtful"), tr("Bad")}.at(verdict) : QString());
}

void ClipList::refresh()
{
    if (!document().isPreviewing())
        m_summaries.follow(document().snapshot());
    const std::vector<std::string> names = shownNames();
    const std::vector<std::string> selected = clips().selected();
    const QSignalBlocker quiet(m_list);
    const std::vector<QTreeWidgetItem*> items = resizeList(*m_list, names.size());
    QItemSelection rows;
    QModelIndex current;
    for (std::size_t i = 0; i < items.size(); ++i) {
        showClip(*items[i], names[i]);
        const QModelIndex row = m_list->indexFromItem(items[i]);
        current = names[i] == clips().current() ? row : current;
        if (std::ranges::count(selected, names[i]) > 0)
            rows.select(row, row);
    }
    if (current.row() != m_list->currentIndex().row())
        m_list->selectionModel()->setCurrentIndex(current, QItemSelectionModel::NoUpdate);
    m_list->selectionModel()->select(rows, QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
    for (const Column column : {Speed, Turn, Loops, Slide, Penetration})
        m_list->setColumnHidden(column, !m_wide->isChecked());
    const bool hasClips = !character().clips.empty() || !character().repertoire->recipes.empty();
    m_list->setVisible(hasClips);
    m_empty->setVisible(!hasClips);

    const MadeClip* made = clips().made();
    const bool failed = made != nullptr && !made->clip && !made->problems.empty();
    m_problem->setText(failed ? sentence(made->problems.front()) : QString());
    m_problem->setVisible(failed);
    m_relink->setVisible(failed && clips().recipe()->origin == ClipOrigin::File);
}

void ClipList::dragEnterEvent(QDragEnterEvent* event)
{
    if (std::ranges::any_of(event->mimeData()->urls(), &QUrl::isLocalFile)) {
        event->setDropAction(Qt::CopyAction);
        event->accept();
    }
}

void ClipList::dropEvent(QDropEvent* event)
{
    std::vector<std::filesystem::path> files;
    for (const QUrl& url : event->mimeData()->urls())
        if (url.isLocalFile())
            files.push_back(toPath(url.toLocalFile()));
    clips().bringIn(files);
    event->setDropAction(Qt::CopyAction); // A move would invite the file manager to delete the original.
    event->accept();
}

} // namespace rigwright
