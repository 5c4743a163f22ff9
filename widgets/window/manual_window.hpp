#pragma once

#include <QString>

class QWidget;

namespace rigwright {

/// Opens a page of the manual, such as "body.md", in a window of its own beside this one.
void showManual(QWidget& window, const QString& page);

} // namespace rigwright
