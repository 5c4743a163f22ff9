#pragma once

#include <QPointer>
#include <QString>

#include <vector>

class QAction;
class QMenuBar;

namespace rigwright {

/// Something in the menus that can be run.
struct MenuCommand {
    QPointer<QAction> action;
    QString title; ///< With no mnemonic.
    QString menu;  ///< "Rig › Bones".
    QString keys;
};

/// In the order of the menus, submenus included.
[[nodiscard]] std::vector<MenuCommand> listCommands(const QMenuBar& bar);

/// Those with every word of `query` in their title, menu or tip. What can be run comes first, and then what has the
/// words in its title.
[[nodiscard]] std::vector<MenuCommand> searchCommands(std::vector<MenuCommand> commands, const QString& query);

} // namespace rigwright
