#include "widgets/window/commands.hpp"

#include <QMenuBar>
#include <QRegularExpression>

#include <algorithm>

namespace rigwright {
namespace {

QString plainTitle(const QAction& action)
{
    static const QRegularExpression mnemonic("&(.)");
    return action.text().replace(mnemonic, "\\1");
}

} // namespace

std::vector<MenuCommand> listCommands(const QMenuBar& bar)
{
    std::vector<MenuCommand> commands;
    std::vector<std::pair<QAction*, QString>> waiting;
    const auto push = [&](const QList<QAction*>& actions, const QString& menu) {
        for (QAction* action : actions | std::views::reverse)
            waiting.emplace_back(action, menu);
    };
    push(bar.actions(), {});
    while (!waiting.empty()) {
        const auto [action, menu] = waiting.back();
        waiting.pop_back();
        if (action->isSeparator() || !action->isVisible())
            continue;
        if (auto* submenu = action->menu<QMenu*>()) {
            emit submenu->aboutToShow(); // Some menus are filled only then.
            push(submenu->actions(), (menu.isEmpty() ? menu : menu + " › ") + plainTitle(*action));
        } else {
            commands.push_back(
                {action, plainTitle(*action), menu,
                 QKeySequence::listToString(action->shortcuts(), QKeySequence::NativeText).replace("; ", ", ")});
        }
    }
    return commands;
}

std::vector<MenuCommand> searchCommands(std::vector<MenuCommand> commands, const QString& query)
{
    const QStringList words = query.split(' ', Qt::SkipEmptyParts);
    const auto hasWords = [&](const QString& text) {
        return std::ranges::all_of(words,
                                   [&](const QString& word) { return text.contains(word, Qt::CaseInsensitive); });
    };
    std::erase_if(commands, [&](const MenuCommand& command) {
        return command.action.isNull() ||
               !hasWords(command.menu + ' ' + command.title + ' ' + command.action->statusTip());
    });
    std::ranges::stable_sort(commands, {}, [&](const MenuCommand& command) {
        return std::tuple(!command.action->isEnabled(), !command.title.startsWith(query.trimmed(), Qt::CaseInsensitive),
                          !hasWords(command.title), !hasWords(command.menu + ' ' + command.title));
    });
    return commands;
}

} // namespace rigwright
