#pragma once

#include "widgets/common/panel.hpp"

class QLabel;

namespace rigwright {

class BrushTool;

/// The weight brush's settings, and the limits on every mesh's influences.
class BrushPanel : public Panel {
    Q_OBJECT

public:
    BrushPanel(Document& document, BrushTool& tool);

protected:
    void refresh() override;

private:
    [[nodiscard]] QWidget* makeLimits();

    QAction* m_clear;
    QLabel* m_influences;
};

} // namespace rigwright
