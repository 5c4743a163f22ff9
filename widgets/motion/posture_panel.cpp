#include "widgets/motion/posture_panel.hpp"

#include "core/ik/goal_edits.hpp"
#include "core/motion/corrections.hpp"
#include "core/motion/recipes.hpp"
#include "core/pose/poser.hpp"
#include "widgets/common/controls.hpp"
#include "widgets/common/value_slider.hpp"
#include "widgets/motion/motion_controls.hpp"

#include <QComboBox>
#include <QLabel>
#include <QPushButton>
#include <QToolButton>

namespace rigwright {

PosturePanel::PosturePanel(ClipActions& clips, const QList<QAction*>& tools)
    : ClipPanel(clips),
      m_fields(new QWidget),
      m_heading(hintLabel(tr("Choose a clip that came from another rig."))),
      m_scope(withTip(comboBox("postureScope"), tr("A clip with a posture of its own ignores the character's."))),
      m_hands(withTip(comboBox("handPose"), tr("For a motion that has no fingers"))),
      m_keep(makeAction(this, {"keepPose", tr("Keep Pose"), {}, {}, tr("Add what you have just posed to every frame.")},
                        [this] { keepPose(); })),
      m_reset(makeAction(
          this, {"resetPosture", tr("Reset"), {}, {}, tr("Take away the pose, the sliders and the hand pose.")},
          [this] { change(tr("Reset Posture"), [](Posture& edited) { edited = {}; }); }))
{
    m_scope->addItems({tr("All borrowed clips"), tr("This clip alone")});
    m_hands->addItems({tr("As posed"), tr("Relaxed"), tr("Fist"), tr("Open")});
    auto* form = new Form;
    form->addRow(tr("For"), m_scope);
    const auto add = [&](const QString& title, const NumberSpec& spec, double Posture::*value) {
        const Slider slider =
            m_sliders.emplace_back(Slider{new ValueSlider(spec), value, spec.suffix == " cm" ? 100.0 : 1.0});
        slider.control->bind(document(), tr("Set %1").arg(title), [this, slider](Character& character, double shown) {
            Posture edited = posture();
            edited.*slider.value = shown / slider.shownPerUnit;
            store(character, edited);
            return Status();
        });
        form->addRow(title, slider.control);
    };
    add(tr("Arm spread"), {"armSpread", -45, 45, 0, 1, "°"}, &Posture::armSpreadDegrees);
    add(tr("Stance width"), {"stanceWidth", -50, 50, 1, 1, " cm"}, &Posture::stanceWidth);
    add(tr("Hip height"), {"hipHeight", -50, 50, 1, 1, " cm"}, &Posture::hipHeight);
    add(tr("Lean"), {"lean", -45, 45, 0, 1, "°"}, &Posture::leanDegrees);
    form->addRow(tr("Hands"), m_hands);

    QHBoxLayout* bar = row({});
    for (QAction* tool : tools)
        bar->addWidget(toolButton(tool));
    bar->addWidget(pushButton(m_keep, tr("Keep Pose"), true), 1);
    bar->addWidget(pushButton(m_reset, tr("Reset")));
    QVBoxLayout* parts = column(m_fields);
    parts->setSpacing(5);
    parts->addLayout(form);
    parts->addWidget(hintLabel(tr("For anything else, drag the character into a better pose and keep that.")));
    parts->addLayout(bar);
    QVBoxLayout* layout = pageLayout(this);
    layout->addWidget(m_heading);
    layout->addWidget(m_fields);
    layout->addStretch();

    connect(m_hands, &QComboBox::activated, this, [this](int hands) {
        change(tr("Set Hand Pose"), [&](Posture& edited) { edited.hands = static_cast<HandPose>(hands); });
    });
    connect(m_scope, &QComboBox::activated, this, [this](int own) {
        const Posture shown = posture();
        this->clips().changeSelected(tr("Set Posture's Scope"), [&](ClipRecipe& recipe) {
            recipe.retarget.emplace(retargetOptionsOf(recipe)).posture = own == 1 ? std::optional(shown) : std::nullopt;
        });
    });
}

bool PosturePanel::hasOwnPosture() const
{
    return clips().recipe() != nullptr && retargetOptionsOf(*clips().recipe()).posture;
}

Posture PosturePanel::posture() const
{
    return clips().recipe() != nullptr ? postureOf(character(), *clips().recipe()) : Posture();
}

void PosturePanel::store(Character& character, const Posture& posture) const
{
    if (hasOwnPosture())
        std::ignore = editRecipes(character, clips().selected(), [&](ClipRecipe& recipe, const std::string&) {
            recipe.retarget.emplace(retargetOptionsOf(recipe)).posture = posture;
        });
    else
        character.repertoire.edit().posture = posture;
}

void PosturePanel::change(const QString& label, const std::function<void(Posture&)>& edit)
{
    Posture edited = posture();
    edit(edited);
    document().edit(label, [&](Character& character) {
        store(character, edited);
        return Status();
    });
}

void PosturePanel::keepPose()
{
    Poser poser(character());
    const auto posed = [&](bool testPose) {
        return poser.pose({.clip = stage().moment(), .testPose = testPose, .constrain = false}).solved;
    };
    Posture edited = posture();
    edited.pose = withChange(character(), edited.pose, posed(false), posed(true));
    document().edit(tr("Keep Retarget Pose"), [&](Character& character) {
        store(character, edited);
        clearTestPose(character);
        return Status();
    });
}

void PosturePanel::refresh()
{
    const ClipRecipe* recipe = clips().recipe();
    const bool borrowed = recipe != nullptr && isBorrowed(*recipe);
    m_heading->setVisible(!borrowed);
    m_fields->setVisible(borrowed);
    const Posture shown = posture();
    m_scope->setCurrentIndex(hasOwnPosture() ? 1 : 0);
    m_hands->setCurrentIndex(static_cast<int>(shown.hands));
    for (const Slider& slider : m_sliders)
        slider.control->display(shown.*slider.value * slider.shownPerUnit);
    enableUnless(*m_keep, hasTestPose(character()) ? QString() : tr("Drag the character into a pose first."));
    enableUnless(*m_reset, shown != Posture() ? QString() : tr("Nothing has been changed."));
}

} // namespace rigwright
