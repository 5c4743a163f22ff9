#pragma once

#include "widgets/common/panel.hpp"

class QComboBox;
class QDoubleSpinBox;
class QLabel;

namespace rigwright {

/// The source's up axis, front axis, unit and ground height: found automatically, or fixed by the user.
class SpaceOptions : public Panel {
    Q_OBJECT

public:
    explicit SpaceOptions(Document& document, QWidget* parent = nullptr);

protected:
    void refresh() override;

private:
    void connectEdits();
    void showUnit();

    QComboBox* m_up;
    QComboBox* m_front;
    QComboBox* m_unit;
    QDoubleSpinBox* m_metres;
    QDoubleSpinBox* m_ground;
    QAction* m_resetGround;
    QLabel* m_size;
};

} // namespace rigwright
