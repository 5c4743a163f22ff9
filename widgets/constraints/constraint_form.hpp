#pragma once

#include "widgets/common/panel.hpp"
#include "widgets/constraints/constraint_controls.hpp"

namespace rigwright {

class ConstraintActions;
class ValueSlider;

/// The targets, weight, settings and offset of the constraint in focus.
class ConstraintForm : public Panel {
    Q_OBJECT

public:
    ConstraintForm(ConstraintFocus& focus, ConstraintActions& actions);

protected:
    void refresh() override;

private:
    using Shows = std::function<bool(const Constraint&)>;
    using Display = std::function<void(const Constraint&)>;
    /// Gives a member of a constraint, for reading and for writing.
    template <class T>
    using Member = std::function<T&(Constraint&)>;

    struct Row {
        QWidget* field = nullptr;
        Shows shows;
        Display display;
    };

    void addRow(const QString& label, QWidget* field, const Shows& shows, const Display& display = {});
    void addTarget(const QString& name, ConstraintFocus::TargetSlot slot);
    void addPercentage(const QString& label, const QString& name, const QString& tip, const Shows& shows,
                       double Constraint::*member);
    /// A box that shows the member times `factor`.
    void addNumber(const QString& label, const NumberSpec& spec, const QString& tip, const Shows& shows,
                   const Member<double>& member, const std::function<double()>& factor = {});
    void addSwitch(const QString& label, const QString& name, const QString& tip, const Shows& shows,
                   const Member<bool>& member);
    void addVector(const QString& label, VectorBoxes* boxes, const Shows& shows, const Member<Vec3>& member,
                   const std::function<double()>& factor = {});

    /// `natural` is the direction in character space that the second title stands for.
    void addAxis(const QString& label, const QString& name, const QStringList& firstTitles,
                 std::optional<Vec3> Constraint::*member, const Vec3& natural);
    void addMeshRow();
    void addLimitRows();
    void addPathRows();
    void addSpringRows();
    void addOffsetRows();
    void showPathKeys();

    ConstraintFocus& m_focus;
    ConstraintActions& m_actions;
    Form* m_form;
    std::vector<Row> m_rows;
    std::function<double()> m_metresPerUnit;
    ValueSlider* m_along = nullptr;
    KeyBar* m_pathKeys = nullptr;
};

} // namespace rigwright
