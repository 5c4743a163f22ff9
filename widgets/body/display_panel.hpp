#pragma once

#include "widgets/common/panel.hpp"

class QPushButton;

namespace rigwright {

class BodyActions;
class ValueSlider;

/// The display shapes' colours, and the way in to their table.
class DisplayPanel : public Panel {
    Q_OBJECT

public:
    DisplayPanel(Document& document, const BodyActions& actions);

protected:
    void refresh() override;

private:
    void chooseColour();

    QPushButton* m_colour;
    ValueSlider* m_weight;
};

} // namespace rigwright
