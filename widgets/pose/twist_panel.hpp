#pragma once

#include "widgets/common/panel.hpp"

class QComboBox;
class QDoubleSpinBox;

namespace rigwright {

/// Adds twist bones to the segments that have none.
class TwistPanel : public Panel {
    Q_OBJECT

public:
    explicit TwistPanel(Document& document);

    QAction* const add;

protected:
    void refresh() override;

private:
    void addBones();

    QComboBox* m_where;
    QDoubleSpinBox* m_count;
};

} // namespace rigwright
