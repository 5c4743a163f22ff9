#pragma once

#include "widgets/common/panel.hpp"
#include "widgets/constraints/constraint_controls.hpp"

class QTreeWidget;
class QTreeWidgetItem;

namespace rigwright {

class ConstraintActions;

/// Every constraint under its bone or null, in the order in which they run there, each with its switch.
class ConstraintList : public Panel {
    Q_OBJECT

public:
    ConstraintList(ConstraintFocus& focus, ConstraintActions& actions);

protected:
    void refresh() override;

private:
    void showGroup(QTreeWidgetItem& group, const BoneOrNull& subject);
    void follow(const QTreeWidgetItem* item);
    void takeSwitch(const QTreeWidgetItem* item);

    ConstraintFocus& m_focus;
    QComboBox* m_subject;
    QTreeWidget* m_tree;
    QLabel* m_hint;
};

} // namespace rigwright
