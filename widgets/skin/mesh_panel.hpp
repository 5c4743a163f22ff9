#pragma once

#include "widgets/common/panel.hpp"

#include <array>

class QCheckBox;
class QComboBox;
class QDoubleSpinBox;
class QLabel;

namespace rigwright {

class Form;

struct MeshPlacement;
class SkinActions;
class SkinFocus;
class ValueSlider;
struct Weighting;

/// One mesh: where it is, if it was added, and the steps that give it its weights.
class MeshPanel : public Panel {
    Q_OBJECT

public:
    MeshPanel(Document& document, SkinFocus& focus, const SkinActions& actions, QWidget* parent = nullptr);

protected:
    void refresh() override;

private:
    void buildPlacement();
    void buildWeights();
    void place(const std::function<void(MeshPlacement&)>& change);
    void reweigh(const QString& label, const std::function<void(Weighting&)>& change);
    void showPlacement(const std::string& mesh);
    void showWeights(const std::string& mesh);
    [[nodiscard]] QString statusOf(const std::string& mesh) const;

    SkinFocus& m_focus;
    QComboBox* m_mesh;
    QLabel* m_status;

    QWidget* m_placement;
    QComboBox* m_unit;
    QDoubleSpinBox* m_scale;
    std::array<QDoubleSpinBox*, 3> m_turn{};
    std::array<QDoubleSpinBox*, 3> m_position{};

    QWidget* m_weights;
    Form* m_weightForm;
    QComboBox* m_origin;
    QComboBox* m_bone;
    QCheckBox* m_toNearest;
    ValueSlider* m_smoothing;
    QComboBox* m_mirror;
    ValueSlider* m_prune;
    ValueSlider* m_cap;
};

} // namespace rigwright
