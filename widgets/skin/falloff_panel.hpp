#pragma once

#include "widgets/common/panel.hpp"

class QComboBox;
class QDoubleSpinBox;
class QLabel;
class QPushButton;

namespace rigwright {

struct BoneSkinning;
struct FalloffEnd;
class SkinActions;
class SkinFocus;

/// The selected bones' capsules and Boolean Cutter, and the model's falloff curve.
class FalloffPanel : public Panel {
    Q_OBJECT

public:
    FalloffPanel(Document& document, const SkinFocus& focus, const SkinActions& actions, QWidget* parent = nullptr);

protected:
    void refresh() override;

private:
    struct Size {
        QDoubleSpinBox* box = nullptr;
        FalloffEnd BoneSkinning::*end = nullptr;
        double FalloffEnd::*share = nullptr;
    };

    void buildSizes();
    QDoubleSpinBox* addSize(const QString& name, FalloffEnd BoneSkinning::*end, double FalloffEnd::*share);

    const SkinFocus& m_focus;
    QComboBox* m_bone;
    QWidget* m_capsule;
    std::vector<Size> m_sizes;
    QLabel* m_unused;
    QPushButton* m_useCapsules;
    QComboBox* m_type;
};

} // namespace rigwright
