#pragma once

#include <QColor>

namespace rigwright {

struct Backdrop;

enum class Theme { Dark, Light };

/// Restyles the whole application, and remembers the choice.
void applyTheme(Theme theme);
[[nodiscard]] Theme savedTheme();

[[nodiscard]] Backdrop themeBackdrop();
[[nodiscard]] QColor errorColour();
[[nodiscard]] QColor warningColour();
[[nodiscard]] QColor successColour();

} // namespace rigwright
