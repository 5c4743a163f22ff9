#pragma once

#include "widgets/viewport/viewport.hpp"

#include <QCheckBox>

namespace rigwright {

/// A check box for something that the viewport draws. `shown` must outlive it.
[[nodiscard]] inline QCheckBox* viewToggle(const QString& name, const QString& text, bool& shown, Viewport& viewport)
{
    auto* box = new QCheckBox(text);
    box->setObjectName(name);
    box->setChecked(shown);
    QObject::connect(box, &QCheckBox::toggled, &viewport, [&shown, &viewport](bool on) {
        shown = on;
        viewport.redraw();
    });
    return box;
}

} // namespace rigwright
