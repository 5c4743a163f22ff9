#pragma once

class QMainWindow;

namespace rigwright {

/// Finds a command of the window's menus by a few typed words, and runs it.
void showCommandPalette(QMainWindow& window);

/// Every key and mouse gesture, taken from the menus as they are.
void showShortcutList(QMainWindow& window);

} // namespace rigwright
