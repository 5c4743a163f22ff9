#include "widgets/constraints/constraint_controls.hpp"

#include "core/constraints/nulls.hpp"
#include "widgets/common/icons.hpp"
#include "widgets/common/text.hpp"
#include "widgets/document/stage.hpp"

#include <QCheckBox>
#include <QMenu>

#include <algorithm>
#include <cmath>

namespace rigwright {

void showBoneOrNull(QComboBox& box, const Character& character, const BoneOrNull& shown, const QString& none)
{
    const std::vector<Null>& nulls = character.constraints->nulls;
    QStringList names{none};
    for (const Null& null : nulls)
        names << toQt(null.name);
    for (const Bone& bone : character.skeleton)
        names << toQt(bone.name);
    if (box.property("names").toStringList() != names) {
        box.setProperty("names", names);
        box.clear();
        box.addItems(names);
        for (int row = 1; row <= std::ssize(nulls); ++row)
            box.setItemIcon(row, icon("null"));
    }
    std::size_t row = 0;
    if (shown.null)
        row = 1 + *indexOfNull(*character.constraints, *shown.null);
    else if (shown.bone)
        row = 1 + nulls.size() + toSize(*shown.bone);
    box.setCurrentIndex(static_cast<int>(row));
}

BoneOrNull chosenBoneOrNull(const QComboBox& box, const Character& character)
{
    if (box.currentIndex() <= 0)
        return {};
    const std::vector<Null>& nulls = character.constraints->nulls;
    const auto row = static_cast<std::size_t>(box.currentIndex() - 1);
    return row < nulls.size() ? BoneOrNull{.null = nulls[row].id}
                              : BoneOrNull{static_cast<BoneIndex>(row - nulls.size())};
}

VectorBoxes::VectorBoxes(const NumberSpec& spec, const QString& tip)
{
    for (int axis = 0; axis < 3; ++axis) {
        NumberSpec own = spec;
        own.name += QChar('X' + axis);
        QDoubleSpinBox* box = m_boxes.at(axis) = numberBox(own);
        box->setButtonSymbols(QAbstractSpinBox::NoButtons);
        box->setMinimumWidth(40);
        connect(box, &QDoubleSpinBox::valueChanged, this, [this, axis](double value) {
            Vec3 whole = m_value;
            whole[axis] = value;
            emit typed(whole);
        });
    }
    setToolTip(tip);
    setLayout(row({m_boxes[0], m_boxes[1], m_boxes[2]}));
}

void VectorBoxes::display(const Vec3& value)
{
    m_value = value;
    for (int axis = 0; axis < 3; ++axis) {
        QDoubleSpinBox* box = m_boxes.at(axis);
        const double unit = std::pow(10, -box->decimals());
        // What has not changed is left alone, so that a playing clip does not wipe what is being typed.
        if (std::abs(box->value() - value[axis]) > unit / 2)
            showValue(box, std::abs(value[axis]) < unit / 2 ? 0 : value[axis]);
    }
}

ClipChoice::ClipChoice(const QString& name)
{
    setObjectName(name);
    setToolTip(tr("The clips in which it acts. It always does at rest."));
    setMenu(new QMenu(this));
    connect(menu(), &QMenu::aboutToShow, this, &ClipChoice::fillMenu);
}

void ClipChoice::display(const Character& character, const Clips& clips)
{
    m_clips = clips;
    m_all.clear();
    std::ranges::transform(character.clips, std::back_inserter(m_all), &Clip::name);
    setText(clips ? tr("%1 of %2 clips").arg(clips->size()).arg(m_all.size()) : tr("Every clip"));
}

void ClipChoice::fillMenu()
{
    const auto add = [this](const QString& title, bool ticked, const Clips& result) {
        QAction* action = menu()->addAction(title, this, [this, result] { emit chosen(result); });
        action->setCheckable(true);
        action->setChecked(ticked);
    };
    menu()->clear();
    add(tr("Every clip"), !m_clips, m_clips ? Clips() : std::vector<std::string>());
    menu()->addSeparator();
    for (const std::string& clip : m_all) {
        std::vector<std::string> toggled = m_clips.value_or(std::vector<std::string>());
        const bool ticked = std::erase(toggled, clip) > 0;
        if (!ticked)
            toggled.push_back(clip);
        add(literalCaption(toQt(clip)), ticked, toggled);
    }
}

KeyBar::KeyBar(ConstraintFocus& focus, const QString& name, QAction* addClip)
    : m_focus(focus),
      m_key(makeAction(
          this,
          {name + "Key", tr("Key"), "key", {}, tr("Set a key at this moment, or clear the one that is there (K).")},
          [this] { emit toggled(); })),
      m_earlier(makeStep({name + "EarlierKey", tr("Previous Key"), "key-earlier"}, false)),
      m_later(makeStep({name + "LaterKey", tr("Next Key"), "key-later"}, true)),
      m_eased(new QCheckBox(tr("Ease"))),
      m_state(hintLabel()),
      m_addClip(pushButton(addClip, tr("Add Empty Clip…")))
{
    m_key->setCheckable(true);
    m_eased->setObjectName(name + "Eased");
    m_eased->setToolTip(tr("Slow into and out of each key. Otherwise the speed between two keys is even."));
    connect(m_eased, &QCheckBox::clicked, this, &KeyBar::easingChosen);
    QVBoxLayout* layout = column(this);
    layout->setSpacing(4);
    layout->addLayout(row({toolButton(m_earlier), toolButton(m_key, Qt::ToolButtonTextBesideIcon), toolButton(m_later),
                           nullptr, m_eased}));
    layout->addWidget(m_state);
    layout->addWidget(m_addClip);
}

QAction* KeyBar::makeStep(const ActionSpec& spec, bool later)
{
    return makeAction(this, spec, [this, later] {
        Stage& stage = m_focus.stage();
        if (const auto seconds = neighbour(later); seconds && stage.moment()) {
            stage.setPlaying(false);
            stage.setMoment(ClipTime{stage.moment()->clip, *seconds});
        }
    });
}

std::optional<double> KeyBar::neighbour(bool later) const
{
    const double now = m_focus.time().seconds;
    if (later) {
        const auto next = std::ranges::upper_bound(m_times, now);
        return next == m_times.end() ? std::nullopt : std::optional(*next);
    }
    const auto next = std::ranges::lower_bound(m_times, now);
    return next == m_times.begin() ? std::nullopt : std::optional(*std::prev(next));
}

void KeyBar::displayTimes(bool atKey, bool eased)
{
    const bool inClip = m_focus.stage().moment().has_value();
    m_key->setEnabled(inClip);
    m_key->setChecked(atKey);
    m_earlier->setEnabled(neighbour(false).has_value());
    m_later->setEnabled(neighbour(true).has_value());
    m_eased->setChecked(eased);
    m_addClip->setVisible(!inClip);
    if (!inClip)
        m_state->setText(tr("Keys belong to a clip. Choose one under the viewport, or add one."));
    else if (m_times.empty())
        m_state->setText(tr("No keys in this clip."));
    else
        m_state->setText(tr("Keys in this clip: %1. Each change now sets one.").arg(m_times.size()));
}

} // namespace rigwright
