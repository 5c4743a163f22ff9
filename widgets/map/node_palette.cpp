#include "widgets/map/node_palette.hpp"

#include "widgets/common/controls.hpp"
#include "widgets/common/icons.hpp"
#include "widgets/common/text.hpp"
#include "widgets/common/theme.hpp"
#include "widgets/map/template_library.hpp"

#include <QContextMenuEvent>
#include <QMenu>

namespace rigwright {
namespace {

constexpr int nodeTypeCount = enumNames<NodeType>.size();
constexpr int mostRows = 3;

} // namespace

NodePalette::NodePalette(TemplateLibrary& library, QWidget* parent) : QListWidget(parent), m_library(library)
{
    setObjectName("nodePalette");
    setFlow(LeftToRight);
    setWrapping(true);
    setResizeMode(Adjust);
    setSpacing(2);
    setFrameShape(QFrame::NoFrame);
    setDragDropMode(DragOnly);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    connect(&library, &TemplateLibrary::changed, this, &NodePalette::refill);
    connect(this, &QListWidget::itemActivated, this, [this](const QListWidgetItem* item) {
        if (const auto entry = entryOf(item))
            emit chosen(*entry);
    });
    refill();
}

void NodePalette::refill()
{
    clear();
    const std::array tips{tr("One bone: the top of the body."), tr("A chain hung from the pelvis or another spine."),
                          tr("A leg, arm, wing, head or tail, hung from a spine or the pelvis."),
                          tr("A finger, toe or jaw, hung from a limb.")};
    for (const NodeType type : enumValues<NodeType>()) {
        auto* item = new QListWidgetItem(iconOf(useOf(type)), titleOf(type), this);
        item->setToolTip(tips[toSize(type)] + '\n' + tr("Drag it into the workspace below."));
    }
    for (const TemplateLibrary::Entry& entry : m_library.entries()) {
        auto* item = new QListWidgetItem(this);
        item->setIcon(entry.plan ? icon("template") : icon("error", errorColour()));
        item->setText(entry.plan ? toQt(entry.plan->name) : fromPath(entry.plan.error().file.filename()));
        item->setToolTip(entry.plan ? tr("A template. Drag it into an empty workspace.")
                                    : literalToolTip(sentence(entry.plan.error())));
    }
    doItemsLayout();
    updateGeometry();
}

std::optional<PaletteEntry> NodePalette::entryOf(const QListWidgetItem* item) const
{
    const int place = row(item);
    if (place < nodeTypeCount)
        return static_cast<NodeType>(place);
    const auto& plan = m_library.entries()[place - nodeTypeCount].plan;
    return plan ? std::optional<PaletteEntry>(*plan) : std::nullopt;
}

QSize NodePalette::sizeHint() const
{
    const int pitch = sizeHintForRow(0) + 2 * spacing();
    const int bottom = rectForIndex(model()->index(count() - 1, 0)).bottom();
    return {200, std::clamp(bottom, pitch, mostRows * pitch) + 2 * spacing() + 1};
}

void NodePalette::resizeEvent(QResizeEvent* event)
{
    QListWidget::resizeEvent(event);
    doItemsLayout();
    updateGeometry();
}

QStringList NodePalette::mimeTypes() const
{
    return {PaletteDrag::mimeType};
}

QMimeData* NodePalette::mimeData(const QList<QListWidgetItem*>& items) const
{
    const auto entry = items.isEmpty() ? std::nullopt : entryOf(items.front());
    return entry ? new PaletteDrag(*entry) : nullptr;
}

void NodePalette::contextMenuEvent(QContextMenuEvent* event)
{
    const int place = indexAt(event->pos()).row() - nodeTypeCount;
    const QString file = place >= 0 ? m_library.entries()[place].userFile : QString();
    if (file.isEmpty())
        return;
    QMenu menu(this);
    menu.addAction(icon("delete"), tr("Delete Template…"));
    if (menu.exec(event->globalPos()) == nullptr ||
        ask(this, {QMessageBox::Question, tr("Delete this template? That cannot be undone."), file,
                   QMessageBox::Yes | QMessageBox::Cancel}) != QMessageBox::Yes)
        return;
    if (const Status removed = m_library.remove(file); !removed)
        ask(this, {.text = sentence(removed.error())});
}

} // namespace rigwright
