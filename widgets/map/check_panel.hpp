#pragma once

#include "widgets/common/panel.hpp"

#include <QElapsedTimer>

class QCheckBox;
class QVBoxLayout;

namespace rigwright {

class Stage;
class ValueSlider;

/// Check Skeleton Mapping: while it is showing, every limb is drawn in, so that a wrong IK plane shows at once.
class CheckPanel : public Panel {
    Q_OBJECT

public:
    CheckPanel(Document& document, Stage& stage, QWidget* parent = nullptr);

    void setPlaying(bool playing);

protected:
    void refresh() override;
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    void showRatio();
    void addFlipButton(const MappingNode& node);

    Stage& m_stage;
    ValueSlider* m_ratio;
    QAction* m_play;
    QCheckBox* m_effectors;
    QVBoxLayout* m_flips;
    QStringList m_listed;
    QTimer m_ticker;
    QElapsedTimer m_clock;
};

} // namespace rigwright
