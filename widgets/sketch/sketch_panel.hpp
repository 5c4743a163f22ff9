#pragma once

#include "widgets/common/panel.hpp"
#include "widgets/sketch/sketch_actions.hpp"

class QComboBox;
class QDoubleSpinBox;
class QLabel;

namespace rigwright {

class Form;
class ValueSlider;

/// The settings of the figure, the selected stroke and the tracing picture.
class SketchPanel : public Panel {
    Q_OBJECT

public:
    SketchPanel(DrawingBoard& board, const SketchActions& actions, QWidget* parent = nullptr);

protected:
    void refresh() override;

private:
    [[nodiscard]] Form* figureSection(const SketchActions& actions);
    [[nodiscard]] Form* strokeSection(const SketchActions& actions);
    [[nodiscard]] Form* pictureSection(const SketchActions& actions);
    void showStroke();
    void showPicture();

    DrawingBoard& m_board;
    QComboBox* m_stance;
    QDoubleSpinBox* m_height;
    QWidget* m_fitting;
    QLabel* m_strokeTitle;
    QComboBox* m_limbKind;
    QComboBox* m_side;
    QComboBox* m_flatBone;
    QLabel* m_pictureName;
    ValueSlider* m_pictureHeight;
    ValueSlider* m_opacity;
    Form* m_figureForm = nullptr;
    Form* m_strokeForm = nullptr;
    Form* m_pictureForm = nullptr;
};

} // namespace rigwright
