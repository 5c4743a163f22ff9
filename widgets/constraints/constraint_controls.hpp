#pragma once

#include "widgets/common/controls.hpp"
#include "widgets/constraints/constraint_focus.hpp"

class QCheckBox;

/// Controls that the Constraints mode's panels share.
namespace rigwright {

/// Makes `box` list `none`, every null and then every bone, and shows `shown`.
void showBoneOrNull(QComboBox& box, const Character& character, const BoneOrNull& shown, const QString& none);
[[nodiscard]] BoneOrNull chosenBoneOrNull(const QComboBox& box, const Character& character);

/// Three numbers side by side, named after the spec with X, Y and Z.
class VectorBoxes : public QWidget {
    Q_OBJECT

public:
    VectorBoxes(const NumberSpec& spec, const QString& tip);
    void display(const Vec3& value);

signals:
    /// The two that were not typed keep the digits that are not shown.
    void typed(const rigwright::Vec3& value);

private:
    std::array<QDoubleSpinBox*, 3> m_boxes{};
    Vec3 m_value = Vec3::Zero();
};

/// A button whose menu ticks the clips in which a constraint acts.
class ClipChoice : public QPushButton {
    Q_OBJECT

public:
    using Clips = std::optional<std::vector<std::string>>; ///< Unset for every clip.

    explicit ClipChoice(const QString& name);
    void display(const Character& character, const Clips& clips);

signals:
    void chosen(const rigwright::ClipChoice::Clips& clips);

private:
    void fillMenu();

    std::vector<std::string> m_all;
    Clips m_clips;
};

/// Sets, clears and steps between the keys of a null or a path, in the clip on show.
class KeyBar : public QWidget {
    Q_OBJECT

public:
    KeyBar(ConstraintFocus& focus, const QString& name, QAction* addClip);

    template <class Value>
    void display(const Keyable<Value>& keyable)
    {
        m_times.clear();
        for (const ClipKey<Value>& key : keysIn(keyable, m_focus.time()))
            m_times.push_back(key.seconds);
        displayTimes(hasKeyAt(keyable, m_focus.time()), keyable.eased);
    }

signals:
    void toggled();
    void easingChosen(bool eased);

private:
    void displayTimes(bool atKey, bool eased);
    [[nodiscard]] std::optional<double> neighbour(bool later) const;
    QAction* makeStep(const ActionSpec& spec, bool later);

    ConstraintFocus& m_focus;
    std::vector<double> m_times;
    QAction* m_key;
    QAction* m_earlier;
    QAction* m_later;
    QCheckBox* m_eased;
    QLabel* m_state;
    QPushButton* m_addClip;
};

} // namespace rigwright
