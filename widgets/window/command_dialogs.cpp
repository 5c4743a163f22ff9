#include "widgets/window/command_dialogs.hpp"

#include "widgets/common/controls.hpp"
#include "widgets/common/lists.hpp"
#include "widgets/common/text.hpp"
#include "widgets/window/commands.hpp"

#include <QDialog>
#include <QDialogButtonBox>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLineEdit>
#include <QMainWindow>

namespace rigwright {
namespace {

class CommandPalette : public QDialog {
public:
    explicit CommandPalette(QMainWindow& window)
        : QDialog(&window),
          m_all(listCommands(*window.menuBar())),
          m_query(new QLineEdit),
          m_list(flatList("commandList", {tr("Command"), tr("Menu"), tr("Keys")})),
          m_tip(hintLabel())
    {
        setObjectName("commandPalette");
        setWindowTitle(tr("Find a Command"));
        resize(620, 420);
        m_query->setObjectName("commandQuery");
        m_query->setPlaceholderText(tr("Type a few words of a command"));
        m_list->setFocusPolicy(Qt::NoFocus);
        m_list->setHeaderHidden(true);
        m_tip->setFixedHeight(2 * fontMetrics().lineSpacing());
        m_tip->setAlignment(Qt::AlignTop);
        auto* layout = new QVBoxLayout(this);
        for (QWidget* part : std::initializer_list<QWidget*>{m_query, m_list, m_tip})
            layout->addWidget(part);

        connect(m_query, &QLineEdit::textChanged, this, &CommandPalette::search);
        connect(m_query, &QLineEdit::returnPressed, this, &CommandPalette::choose);
        connect(m_list, &QTreeWidget::itemClicked, this, &CommandPalette::choose);
        connect(m_list, &QTreeWidget::currentItemChanged, this, &CommandPalette::showTip);
        search();
    }

    [[nodiscard]] QAction* current() const
    {
        const int row = m_list->currentIndex().row();
        return row >= 0 && row < std::ssize(m_found) ? m_found[row].action.data() : nullptr;
    }

protected:
    void keyPressEvent(QKeyEvent* event) override
    {
        const int key = event->key();
        const int step = (key == Qt::Key_Down ? 1 : 0) - (key == Qt::Key_Up ? 1 : 0);
        const int rows = m_list->topLevelItemCount();
        if (step != 0 && rows > 0)
            m_list->setCurrentItem(m_list->topLevelItem((m_list->currentIndex().row() + rows + step) % rows));
        else
            QDialog::keyPressEvent(event);
    }

private:
    void search()
    {
        m_list->clear();
        m_found = searchCommands(m_all, m_query->text());
        for (const MenuCommand& command : m_found) {
            auto* item = new QTreeWidgetItem(m_list, {command.title, command.menu, command.keys});
            for (int column = command.action->isEnabled() ? 1 : 0; column < 3; ++column)
                item->setForeground(column, palette().mid());
        }
        m_list->setCurrentItem(m_list->topLevelItem(0));
        showTip();
    }

    void showTip()
    {
        const QAction* action = current();
        if (!action)
            m_tip->setText(tr("No command has those words."));
        else
            m_tip->setText((action->isEnabled() ? QString() : tr("Not available now. ")) + action->statusTip());
    }

    void choose()
    {
        if (const QAction* action = current(); action != nullptr && action->isEnabled())
            accept();
    }

    std::vector<MenuCommand> m_all;
    std::vector<MenuCommand> m_found;
    QLineEdit* m_query;
    QTreeWidget* m_list;
    QLabel* m_tip;
};

std::vector<MenuCommand> mouseGestures()
{
    const auto gesture = [](const QString& what, const QString& how) {
        return MenuCommand{{}, what, QObject::tr("In the viewport"), how};
    };
    return {gesture(QObject::tr("Orbit"), QObject::tr("Drag, or Alt+drag")),
            gesture(QObject::tr("Pan"), QObject::tr("Middle drag")),
            gesture(QObject::tr("Dolly"), QObject::tr("Right drag, or wheel")),
            gesture(QObject::tr("Select a bone"), QObject::tr("Click")),
            gesture(QObject::tr("Add to the selection"), QObject::tr("Ctrl+click")),
            gesture(QObject::tr("Abandon a drag"), QObject::tr("Esc"))};
}

} // namespace

void showCommandPalette(QMainWindow& window)
{
    QPointer<QAction> chosen;
    if (CommandPalette palette(window); palette.exec() == QDialog::Accepted)
        chosen = palette.current();
    if (chosen)
        chosen->trigger();
}

void showShortcutList(QMainWindow& window)
{
    QDialog dialog(&window);
    dialog.setWindowTitle(QObject::tr("Keyboard and Mouse"));
    dialog.resize(540, 600);
    QTreeWidget* list = flatList("shortcutList", {QObject::tr("Command"), QObject::tr("Keys")});
    list->setHeaderHidden(true);
    list->setSelectionMode(QAbstractItemView::NoSelection);
    std::vector<MenuCommand> commands = mouseGestures();
    std::ranges::move(listCommands(*window.menuBar()), std::back_inserter(commands));
    QFont bold = list->font();
    bold.setBold(true);
    QTreeWidgetItem* group = nullptr;
    for (const MenuCommand& command : commands) {
        if (command.keys.isEmpty())
            continue;
        if (group == nullptr || group->text(0) != command.menu) {
            group = new QTreeWidgetItem(list, {command.menu});
            group->setFont(0, bold);
        }
        new QTreeWidgetItem(group, {command.title, command.keys});
    }
    list->expandAll();
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    auto* layout = new QVBoxLayout(&dialog);
    layout->addWidget(list);
    layout->addWidget(hintLabel(QObject::tr("A workspace's keys are listed while a character is open.")));
    layout->addWidget(buttons);
    dialog.exec();
}

} // namespace rigwright
