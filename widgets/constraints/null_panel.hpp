#pragma once

#include "core/constraints/null_edits.hpp"
#include "widgets/common/panel.hpp"
#include "widgets/constraints/constraint_controls.hpp"
#include "widgets/pose/handle_boxes.hpp"

class QLineEdit;
class QTreeWidget;

namespace rigwright {

class ConstraintActions;

/// The tree of nulls, and the name, parent, place and keys of the one in focus.
class NullPanel : public Panel {
    Q_OBJECT

public:
    NullPanel(ConstraintFocus& focus, ConstraintActions& actions);

protected:
    void refresh() override;

private:
    void buildDetails(ConstraintActions& actions);
    VectorBoxes* makeBoxes(const NumberSpec& spec, const QString& tip, Vec3 NullNumbers::*part);
    void edit(const QString& label, const std::function<Status(Character&, NullId)>& change);
    void showTree();
    void showPlace();

    ConstraintFocus& m_focus;
    QTreeWidget* m_tree;
    QLabel* m_hint;
    QWidget* m_details;
    QLineEdit* m_name;
    QComboBox* m_parent;
    VectorBoxes* m_position;
    VectorBoxes* m_rotation;
    VectorBoxes* m_scale;
    KeyBar* m_keys;
    std::vector<Null> m_listed; ///< Without their places, so that a drag does not rebuild the tree.
    ClipChoice* m_clips = new ClipChoice("nullClips");
    HandleBoxes* m_handles = new HandleBoxes("nullHandle");
};

} // namespace rigwright
