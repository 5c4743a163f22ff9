#pragma once

#include <QColor>

class QWidget;

namespace rigwright {

struct Backdrop;

enum class Theme { Dark, Light };

/// The style sheet is the window's and not the application's, since it costs 10 KB for each widget that it reaches.
void styleWindow(QWidget& window);
/// Restyles the whole application, and remembers the choice.
void applyTheme(Theme theme);
[[nodiscard]] Theme savedTheme();

[[nodiscard]] Backdrop themeBackdrop();
[[nodiscard]] QColor errorColour();
[[nodiscard]] QColor warningColour();
[[nodiscard]] QColor successColour();

} // namespace rigwright
