#pragma once

#include "widgets/motion/clip_panel.hpp"
#include "widgets/motion/motion_controls.hpp"

class QTreeWidget;
class QTreeWidgetItem;

namespace rigwright {

class ValueSlider;

/// Names clips as behaviours, and blends and cross-fades them.
class BehaviourPanel : public ClipPanel {
    Q_OBJECT

public:
    explicit BehaviourPanel(ClipActions& clips);

    [[nodiscard]] QList<QAction*> menuActions() const { return {m_add, m_blend, m_fade, m_take}; }

protected:
    void refresh() override;

private:
    void makeActions();
    void connectEdits();
    void enableActions();
    [[nodiscard]] const std::vector<Behaviour>& behaviours() const;
    [[nodiscard]] Status changeIn(Character& edited, std::size_t place,
                                  const std::function<void(Behaviour&)>& change) const;
    void change(const QString& label, const std::function<void(Behaviour&)>& change);
    void takeItem(const QTreeWidgetItem& item);
    void playBlend();
    void fadeInto();
    void takeFromProject();

    std::size_t m_current = 0;
    QAction* m_add = nullptr;
    QAction* m_remove = nullptr;
    QAction* m_blend = nullptr;
    QAction* m_fade = nullptr;
    QAction* m_take = nullptr;
    QLabel* m_hint;
    QWidget* m_fields;
    QTreeWidget* m_list;
    QComboBox* m_clip;
    ValueSlider* m_weight;
    QCheckBox* m_loop;
    QCheckBox* m_inStep;
    QComboBox* m_fadeTo;
    QDoubleSpinBox* m_fadeSeconds;
};

} // namespace rigwright
