#include "widgets/motion/clip_edit_panel.hpp"

#include "core/motion/frames.hpp"
#include "widgets/common/controls.hpp"

namespace rigwright {

ClipEditPanel::ClipEditPanel(ClipActions& clips)
    : ClipPanel(clips),
      m_summary(hintLabel()),
      m_fields(new QWidget),
      m_loop(tickBox("loopClip", tr("Make it loop"), tr("End on the pose that it starts with. Its travel stays."))),
      m_loopSeconds(withTip(numberBox({"loopSeconds", 0.01, 60, 2, 0.1, " s"}),
                            tr("The seconds at its end over which it eases into its first pose"))),
      m_resample(tickBox("resampleClip", tr("Resample"), tr("Put its keys at even steps."))),
      m_rate(
          withTip(numberBox({"frameRate", 1, ClipEdits::mostFramesPerSecond, 0, 1, tr(" fps")}), tr("Keys a second"))),
      m_fadeLabel(plainLabel(tr("Cross-fade"))),
      m_fadeSeconds(withTip(numberBox({"clipFadeSeconds", 0, 60, 2, 0.1, " s"}),
                            tr("The seconds for which its two clips overlap")))
{
    m_summary->setObjectName("clipSummary");
    auto* fields = new Form;
    fields->addRow(m_loop, m_loopSeconds);
    fields->addRow(m_resample, m_rate);
    fields->addRow(m_fadeLabel, m_fadeSeconds);
    QVBoxLayout* parts = column(m_fields);
    parts->setSpacing(5);
    parts->addLayout(row({pushButton(clips.trim, tr("Trim to Range")), pushButton(clips.untrim, tr("Untrim"))}));
    parts->addWidget(pushButton(clips.cycle, tr("Cut One Cycle")));
    parts->addLayout(fields);
    parts->addWidget(headingLabel(tr("Contacts")));
    parts->addWidget(hintLabel(tr("On the timeline, drag a bar or its ends, drag in a gap to add one, and right-click "
                                  "to remove one.")));
    parts->addWidget(pushButton(clips.resetContacts, tr("Reset Contacts")));
    QVBoxLayout* layout = pageLayout(this);
    layout->addWidget(m_summary);
    layout->addWidget(m_fields);
    layout->addStretch();

    connect(m_loop, &QCheckBox::clicked, this, &ClipEditPanel::takeLoop);
    connect(m_loopSeconds, &QDoubleSpinBox::valueChanged, this, &ClipEditPanel::takeLoop);
    connect(m_resample, &QCheckBox::clicked, this, &ClipEditPanel::takeRate);
    connect(m_rate, &QDoubleSpinBox::valueChanged, this, &ClipEditPanel::takeRate);
    connect(m_fadeSeconds, &QDoubleSpinBox::valueChanged, this, [this](double seconds) {
        this->clips().change(tr("Set Cross-Fade"), [&](ClipRecipe& recipe) { recipe.fade.seconds = seconds; });
    });
}

void ClipEditPanel::takeLoop()
{
    clips().changeSelected(tr("Loop Clip"), [this](ClipRecipe& recipe) {
        recipe.edits.loopSeconds = m_loop->isChecked() ? std::optional(m_loopSeconds->value()) : std::nullopt;
    });
}

void ClipEditPanel::takeRate()
{
    clips().changeSelected(tr("Resample Clip"), [this](ClipRecipe& recipe) {
        recipe.edits.framesPerSecond = m_resample->isChecked() ? std::optional(m_rate->value()) : std::nullopt;
    });
}

void ClipEditPanel::refresh()
{
    const auto index = clips().clip();
    m_fields->setVisible(index.has_value());
    if (!index) {
        m_summary->setText(tr("Choose a clip to trim, loop or resample it."));
        return;
    }
    const Clip& clip = character().clips[*index];
    const ClipRecipe recipe = clips().recipe() != nullptr ? *clips().recipe() : ClipRecipe();
    const ClipEdits& edits = recipe.edits;
    QString summary = tr("%1 s at %2 frames a second").arg(clip.duration, 0, 'f', 2).arg(frameRateOf(clip), 0, 'g', 4);
    if (edits.trim)
        summary += tr(", cut from %1 to %2 s").arg(edits.trim->from, 0, 'f', 2).arg(edits.trim->to, 0, 'f', 2);
    const std::size_t others = clips().selected().size() - 1;
    m_summary->setText(others == 0 ? summary + '.'
                                   : tr("%1. Edits apply to all %2 selected clips.").arg(summary).arg(others + 1));
    m_loop->setChecked(edits.loopSeconds.has_value());
    m_loopSeconds->setEnabled(edits.loopSeconds.has_value());
    showValue(m_loopSeconds, edits.loopSeconds.value_or(std::min(clip.duration, 0.5)));
    m_resample->setChecked(edits.framesPerSecond.has_value());
    m_rate->setEnabled(edits.framesPerSecond.has_value());
    showValue(m_rate, edits.framesPerSecond.value_or(30));
    m_fadeLabel->setVisible(recipe.origin == ClipOrigin::CrossFade);
    m_fadeSeconds->setVisible(recipe.origin == ClipOrigin::CrossFade);
    showValue(m_fadeSeconds, recipe.fade.seconds);
}

} // namespace rigwright
