#pragma once

#include "core/crowd/crowd_clips.hpp"
#include "core/crowd/crowd_settings.hpp"
#include "widgets/document/latest_task.hpp"
#include "widgets/motion/clip_panel.hpp"
#include "widgets/motion/motion_controls.hpp"

#include <QElapsedTimer>

namespace rigwright {

class CrowdView;
class ValueSlider;

/// The crowd's settings. While it is showing, it keeps the view's crowd up with the character.
class CrowdPanel : public ClipPanel {
    Q_OBJECT

public:
    CrowdPanel(ClipActions& clips, CrowdView& view);

protected:
    void refresh() override;
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    struct Slider {
        ValueSlider* control;
        double CrowdSettings::*setting;
        double scale; ///< From the setting to what is shown.
    };

    void makeFields();
    void change(const QString& label, const std::function<void(CrowdSettings&)>& edit);
    void showSettings();
    void showFigures();
    [[nodiscard]] bool isGathered(const std::vector<CrowdClip>& played) const;

    CrowdView& m_view;
    LatestTask m_task;
    std::shared_ptr<const Character> m_gathered;
    std::vector<CrowdClip> m_gatheredClips;

    QPushButton* m_walk;
    QLabel* m_source;
    Form* m_fields;
    QComboBox* m_layout;
    QDoubleSpinBox* m_count;
    QDoubleSpinBox* m_skinned;
    QDoubleSpinBox* m_focus;
    QDoubleSpinBox* m_seconds;
    QDoubleSpinBox* m_seed;
    QCheckBox* m_tint;
    std::vector<Slider> m_sliders;
    QLabel* m_figures;
    QElapsedTimer m_sinceFigures;
};

} // namespace rigwright
