#include "widgets/motion/crowd_panel.hpp"

#include "core/crowd/skin_budget.hpp"
#include "widgets/common/controls.hpp"
#include "widgets/common/text.hpp"
#include "widgets/common/value_slider.hpp"
#include "widgets/document/stage.hpp"
#include "widgets/motion/crowd_view.hpp"

#include <QShowEvent>

namespace rigwright {
namespace {

constexpr double mostShown = 10'000;

} // namespace

CrowdPanel::CrowdPanel(ClipActions& clips, CrowdView& view)
    : ClipPanel(clips),
      m_view(view),
      m_task(clips.context().services.tasks),
      m_walk(pushButton(clips.walk, tr("Make It Walk"), true)),
      m_source(hintLabel()),
      m_fields(new Form),
      m_layout(withTip(comboBox("crowdLayout"),
                       tr("A street walks both ways in lanes. An audience stands and faces a point."))),
      m_count(withTip(numberBox({"crowdCount", 1, mostShown, 0, 100}), tr("How many members there are, up to 10,000"))),
      m_skinned(
          withTip(numberBox({"crowdSkinned", 0, 1000, 0, 10}),
                  tr("How many of the nearest wear their meshes in this view. The rest are drawn as display shapes."))),
      m_focus(withTip(numberBox({"crowdFocus", 0, 1000, 1, 1, "×"}),
                      tr("From the first row to what it faces, in sizes of the character"))),
      m_seconds(withTip(numberBox({"crowdSeconds", 0, CrowdSettings::mostSeconds, 1, 1, " s"}),
                        tr("The length of the shot that is exported"))),
      m_seed(withTip(numberBox({"crowdSeed", 0, 999'999, 0, 1}),
                     tr("Another number picks everyone's build, clips and clothes anew."))),
      m_tint(tickBox("crowdTint", tr("Tint each member"), tr("A colour of its own, to tell them apart."))),
      m_figures(hintLabel())
{
    showValue(m_skinned, static_cast<double>(affordableSkins(character())));
    m_layout->addItems({tr("Street"), tr("Audience")});
    m_figures->setObjectName("crowdFigures");
    makeFields();

    const auto framing = [this](const char* name, const QString& text, CrowdView::Framing chosen) {
        const ActionSpec spec{name, text, {}, {}, tr("Drag to orbit, middle-drag to pan, and scroll to dolly.")};
        return pushButton(makeAction(this, spec, [this, chosen] { m_view.setFraming(chosen); }), text);
    };
    using enum CrowdView::Framing;
    const Services& services = clips.context().services;
    QVBoxLayout* layout = pageLayout(this);
    layout->addWidget(m_walk);
    layout->addWidget(m_source);
    layout->addLayout(m_fields);
    layout->addLayout(row({framing("crowdNear", tr("Near"), Near), framing("crowdEyes", tr("Eye Level"), EyeLevel),
                           framing("crowdAll", tr("All"), All)}));
    layout->addLayout(
        row({pushButton(&services.exportCrowd, tr("Export Crowd…")), pushButton(&services.pack, tr("Pack…"))}));
    layout->addWidget(m_figures);
    layout->addStretch();
    connect(&view, &CrowdView::drawn, this, &CrowdPanel::showFigures);
    m_sinceFigures.start();
}

void CrowdPanel::makeFields()
{
    const auto slide = [this](const QString& label, const NumberSpec& spec, double CrowdSettings::*setting,
                              const QString& tip) {
        const Slider& slider = m_sliders.emplace_back(
            Slider{withTip(new ValueSlider(spec), tip), setting, spec.suffix == "%" ? 100.0 : 1.0});
        slider.control->bind(document(), tr("Set Crowd's %1").arg(label), [slider](Character& edited, double value) {
            edited.crowd.edit().*slider.setting = value / slider.scale;
            return Status();
        });
        m_fields->addRow(label, slider.control);
    };
    const auto box = [this]<class Value>(const QString& label, QDoubleSpinBox* control, Value CrowdSettings::*setting) {
        connect(control, &QDoubleSpinBox::valueChanged, this, [this, label, setting](double value) {
            change(tr("Set Crowd's %1").arg(label),
                   [&](CrowdSettings& edited) { edited.*setting = static_cast<Value>(value); });
        });
        m_fields->addRow(label, control);
    };
    m_fields->addRow(tr("Layout"), m_layout);
    box(tr("Focus"), m_focus, &CrowdSettings::focusDistance);
    box(tr("Members"), m_count, &CrowdSettings::count);
    m_fields->addRow(tr("Skinned"), m_skinned);
    slide(tr("Gap"), {"crowdGap", 0, 3, 2, 0.1, "×"}, &CrowdSettings::gap,
          tr("The free ground between neighbours, in sizes of the character"));
    slide(tr("Sizes"), {"crowdSizes", 0, 50, 0, 5, "%"}, &CrowdSettings::sizeVariety,
          tr("How far sizes vary, in percent"));
    slide(tr("Limbs"), {"crowdProportions", 0, 30, 0, 5, "%"}, &CrowdSettings::proportionVariety,
          tr("How far the lengths of arms and legs vary, in percent"));
    slide(tr("Paces"), {"crowdPaces", 0, 50, 0, 5, "%"}, &CrowdSettings::paceVariety,
          tr("How far the speed of play varies, in percent"));
    slide(tr("Hills"), {"crowdHills", 0, 100, 0, 10, "%"}, &CrowdSettings::hilliness,
          tr("From flat, to slopes of about 25 degrees at 100 percent"));
    box(tr("Length"), m_seconds, &CrowdSettings::seconds);
    box(tr("Seed"), m_seed, &CrowdSettings::seed);
    m_fields->addRow(QString(), m_tint);
    connect(m_skinned, &QDoubleSpinBox::valueChanged, this, &CrowdPanel::showSettings);
    connect(m_layout, &QComboBox::activated, this, [this](int layout) {
        change(tr("Set Crowd's Layout"),
               [&](CrowdSettings& edited) { edited.layout = static_cast<CrowdLayout>(layout); });
    });
    connect(m_tint, &QCheckBox::clicked, this,
            [this](bool on) { change(tr("Tint Crowd"), [&](CrowdSettings& edited) { edited.tint = on; }); });
}

void CrowdPanel::change(const QString& label, const std::function<void(CrowdSettings&)>& edit)
{
    document().edit(label, [&](Character& edited) {
        edit(edited.crowd.edit());
        return Status();
    });
}

void CrowdPanel::showSettings()
{
    const CrowdSettings& settings = *character().crowd;
    m_layout->setCurrentIndex(static_cast<int>(settings.layout));
    m_fields->setRowVisible(m_focus, settings.layout == CrowdLayout::Audience);
    showValue(m_focus, settings.focusDistance);
    showValue(m_count, settings.count);
    showValue(m_seconds, settings.seconds);
    showValue(m_seed, settings.seed);
    m_tint->setChecked(settings.tint);
    for (const auto& [control, setting, scale] : m_sliders)
        control->display(scale * (settings.*setting));
    m_view.setSettings(settings, static_cast<std::size_t>(m_skinned->value()));
}

void CrowdPanel::showFigures()
{
    const CrowdPicture& picture = m_view.picture();
    if (picture.image.isNull()) {
        m_figures->clear();
        return;
    }
    // Numbers that change at every frame cannot be read.
    if (stage().isPlaying() && !m_figures->text().isEmpty() && m_sinceFigures.elapsed() < 500)
        return;
    m_sinceFigures.start();
    m_figures->setText(tr("In view: %L1 skinned, and %L2 as shapes.\nPosed in %3 ms, and drawn in %4 ms.")
                           .arg(picture.counts.skinned)
                           .arg(picture.counts.asShapes)
                           .arg(1000 * picture.poseSeconds, 0, 'f', 1)
                           .arg(1000 * picture.drawSeconds, 0, 'f', 0));
}

void CrowdPanel::showEvent(QShowEvent* event)
{
    if (!character().clips.empty() && !event->spontaneous() && (clips().clip() || clips().current().empty()))
        stage().setPlaying(true);
    ClipPanel::showEvent(event);
}

void CrowdPanel::hideEvent(QHideEvent* event)
{
    m_task.forget();
    m_gathered.reset();
    m_view.showNotice({}); // Which frees the crowd.
    ClipPanel::hideEvent(event);
}

/// The settings need no new crowd, and nor do clips that it does not play.
bool CrowdPanel::isGathered(const std::vector<CrowdClip>& played) const
{
    if (!m_gathered || played != m_gatheredClips || m_gathered->meshes != character().meshes)
        return false;
    Project gathered = static_cast<const Project&>(*m_gathered);
    gathered.crowd = character().crowd;
    return gathered == character() && std::ranges::all_of(played, [&](const CrowdClip& each) {
               return m_gathered->clips[each.clip] == character().clips[each.clip];
           });
}

void CrowdPanel::refresh()
{
    showSettings();
    const std::vector<CrowdClip> played = crowdClipsOf(character(), clips().selected());
    m_walk->setVisible(played.empty());
    m_source->setText(
        crowdClipsOf(character(), {}).empty()
            ? tr("It plays the clips selected in the list: %1. Add behaviours to give them weights.").arg(played.size())
            : tr("It plays the enabled behaviours, by weight: %1.").arg(played.size()));
    if (isGathered(played))
        return;
    m_gathered = document().snapshot();
    m_gatheredClips = played;
    if (played.empty()) {
        m_task.forget();
        m_view.showNotice(tr("Choose a clip below for the crowd to play, or make it walk."));
        return;
    }
    if (m_view.picture().image.isNull())
        m_view.showNotice(tr("Gathering the crowd…"));
    m_task.run(
        tr("Gathering the crowd"),
        [one = m_gathered, played](const Progress& progress) { return CrowdScene::create(one, played, progress); },
        [this](Result<CrowdScene> scene) {
            if (scene)
                m_view.showCrowd(std::make_shared<CrowdScene>(std::move(*scene)));
            else
                m_view.showNotice(sentence(scene.error()));
        });
}

} // namespace rigwright
