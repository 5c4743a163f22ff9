#pragma once

#include "widgets/common/panel.hpp"

class QComboBox;
class QDoubleSpinBox;
class QLabel;

namespace rigwright {

class Form;

/// Where the skeleton starts and which pose it rests in, with the way out when a hand-made mapping locks them.
class RestOptions : public Panel {
    Q_OBJECT

public:
    RestOptions(Document& document, QAction& reloadSkeleton, QWidget* parent = nullptr);

protected:
    void refresh() override;

private:
    void takeChoice();

    QLabel* m_source;
    Form* m_form;
    QComboBox* m_start;
    QComboBox* m_mode;
    QComboBox* m_clip;
    QDoubleSpinBox* m_time;
    QLabel* m_note;
};

} // namespace rigwright
