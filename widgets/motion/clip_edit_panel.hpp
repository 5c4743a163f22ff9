#pragma once

#include "widgets/motion/clip_panel.hpp"
#include "widgets/motion/motion_controls.hpp"

namespace rigwright {

/// Trims, loops and resamples the current clip.
class ClipEditPanel : public ClipPanel {
    Q_OBJECT

public:
    explicit ClipEditPanel(ClipActions& clips);

protected:
    void refresh() override;

private:
    void takeLoop();
    void takeRate();

    QLabel* m_summary;
    QWidget* m_fields;
    QCheckBox* m_loop;
    QDoubleSpinBox* m_loopSeconds;
    QCheckBox* m_resample;
    QDoubleSpinBox* m_rate;
    QLabel* m_fadeLabel;
    QDoubleSpinBox* m_fadeSeconds;
};

} // namespace rigwright
