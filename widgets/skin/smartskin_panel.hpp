#pragma once

#include "widgets/common/panel.hpp"

#include <array>

class QComboBox;
class QLabel;
class QTreeWidget;

namespace rigwright {

class Form;
class SkinActions;
class SkinFocus;
struct Smartskin;
class SmartskinTool;
class Stage;
class ValueSlider;

/// The smartskins, and for one of them its bone's turn, its keys, and the blend shapes in the key at that turn.
class SmartskinPanel : public Panel {
    Q_OBJECT

public:
    struct Parts {
        Stage& stage;
        SkinFocus& focus;
        SmartskinTool& tool;
        const SkinActions& actions;
        QList<QAction*> toolActions;
    };

    SmartskinPanel(Document& document, const Parts& parts, QWidget* parent = nullptr);

signals:
    /// The tool has something new to draw.
    void toolChanged();

protected:
    void refresh() override;

private:
    void buildForm();
    void buildKeys();
    void bindSliders();
    void goToRow(int row);
    void showKeys(const Smartskin& smartskin);
    void showShapes(const Smartskin& smartskin);

    Parts m_parts;
    QComboBox* m_smartskin;
    QLabel* m_empty;
    QWidget* m_details;
    Form* m_form;
    QComboBox* m_drive;
    std::array<ValueSlider*, 3> m_turn{};
    ValueSlider* m_reach;
    QComboBox* m_shape;
    ValueSlider* m_shapeWeight;
    std::vector<std::pair<std::string, std::string>> m_shapes; ///< The mesh and the shape of each item.
    QTreeWidget* m_keys;
};

} // namespace rigwright
