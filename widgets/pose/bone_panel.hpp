#pragma once

#include "widgets/common/panel.hpp"

class QCheckBox;
class QComboBox;
class QDoubleSpinBox;
class QLabel;

namespace rigwright {

class HandleBoxes;
class Stage;

/// One bone's rotation as Euler angles, its Euler order and roll method, and its IK limits.
class BonePanel : public Panel {
    Q_OBJECT

public:
    BonePanel(Document& document, const Stage& stage, QWidget* parent = nullptr);

protected:
    void refresh() override;

private:
    using Angles = std::array<QDoubleSpinBox*, 3>;

    void buildDetails();
    void connectEdits();
    void edit(const QString& label, const std::function<Status(Character&, BoneIndex)>& change);
    void takeLimits();
    void showPosed();

    const Stage& m_stage;
    std::optional<BoneIndex> m_shown;
    QComboBox* m_bone;
    QWidget* m_details;
    Angles m_turn;
    QLabel* m_posed;
    QComboBox* m_order;
    QComboBox* m_rollMethod;
    QCheckBox* m_limited;
    Angles m_lower;
    Angles m_upper;
    HandleBoxes* m_handles;
};

} // namespace rigwright
