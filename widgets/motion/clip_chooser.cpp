#include "widgets/motion/clip_chooser.hpp"

#include "core/character/character.hpp"
#include "widgets/common/controls.hpp"
#include "widgets/common/lists.hpp"
#include "widgets/common/text.hpp"

#include <QDialog>
#include <QDialogButtonBox>

namespace rigwright {

std::vector<ClipIndex> chooseClips(QWidget* parent, const std::filesystem::path& file, const Character& performer)
{
    if (performer.clips.size() == 1)
        return {ClipIndex()};
    QDialog dialog(parent);
    dialog.setWindowTitle(QObject::tr("Add Clips"));
    dialog.resize(380, 440);
    QTreeWidget* list = flatList("offeredClips", {QObject::tr("Clip"), QObject::tr("Length")});
    list->setSelectionMode(QAbstractItemView::ExtendedSelection);
    const std::vector<QTreeWidgetItem*> items = resizeList(*list, performer.clips.size());
    for (const ClipIndex clip : performer.clips.indices()) {
        showName(*items[toSize(clip)], {}, toQt(performer.clips[clip].name));
        items[toSize(clip)]->setText(1, QObject::tr("%1 s").arg(performer.clips[clip].duration, 0, 'f', 2));
    }
    list->selectAll();

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    const auto showCount = [list, button = buttons->button(QDialogButtonBox::Ok)] {
        button->setText(QObject::tr("Add %1").arg(list->selectedItems().size()));
        button->setEnabled(!list->selectedItems().isEmpty());
    };
    showCount();
    QObject::connect(list, &QTreeWidget::itemSelectionChanged, &dialog, showCount);
    QObject::connect(list, &QTreeWidget::itemDoubleClicked, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    auto* layout = new QVBoxLayout(&dialog);
    layout->addWidget(hintLabel(QObject::tr("Select the clips to take from %1.").arg(fromPath(file.filename()))));
    layout->addWidget(list, 1);
    layout->addWidget(buttons);

    std::vector<ClipIndex> chosen;
    if (dialog.exec() == QDialog::Accepted)
        for (const ClipIndex clip : performer.clips.indices())
            if (items[toSize(clip)]->isSelected())
                chosen.push_back(clip);
    return chosen;
}

} // namespace rigwright
