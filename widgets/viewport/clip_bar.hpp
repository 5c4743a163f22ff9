#pragma once

#include "widgets/common/panel.hpp"

class QComboBox;
class QLabel;
class QSlider;

namespace rigwright {

class Stage;

/// Chooses, plays and scrubs one of the character's clips.
class ClipBar : public Panel {
    Q_OBJECT

public:
    ClipBar(Document& document, Stage& stage, QWidget* parent = nullptr);

    [[nodiscard]] QAction* playAction() const { return m_play; }

protected:
    void refresh() override;

private:
    void showMoment();

    Stage& m_stage;
    QComboBox* m_clips;
    QAction* m_play;
    QSlider* m_time;
    QLabel* m_seconds;
};

} // namespace rigwright
