#include "widgets/viewport/clip_bar.hpp"

#include "widgets/common/controls.hpp"
#include "widgets/common/icons.hpp"
#include "widgets/common/text.hpp"
#include "widgets/document/stage.hpp"

#include <QSlider>

#include <cmath>

namespace rigwright {
namespace {

constexpr double ticksPerSecond = 120;

int toTicks(double seconds)
{
    return static_cast<int>(std::min(std::ceil(seconds * ticksPerSecond - 1e-6), 2e9));
}

} // namespace

ClipBar::ClipBar(Document& document, Stage& stage, QWidget* parent)
    : Panel(document, parent),
      m_stage(stage),
      m_clips(comboBox("clip")),
      m_play(makeAction(this, {"play", tr("Play or Pause"), "play", Qt::Key_Space},
                        [this] { m_stage.setPlaying(!m_stage.isPlaying()); })),
      m_time(new QSlider(Qt::Horizontal)),
      m_seconds(plainLabel())
{
    m_clips->setToolTip(tr("The rest pose, or a clip"));
    m_time->setObjectName("clipTime");
    m_seconds->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    m_seconds->setMinimumWidth(fontMetrics().horizontalAdvance("00.00 s"));
    QHBoxLayout* layout = row({m_clips, toolButton(m_play), m_time, m_seconds}, 4);
    layout->setStretch(0, 2);
    layout->setStretch(2, 3);
    m_clips->setMaximumWidth(220);
    setLayout(layout);

    connect(m_clips, &QComboBox::activated, this, [this](int item) {
        m_stage.setMoment(item > 0 ? std::optional(ClipTime{static_cast<ClipIndex>(item - 1)}) : std::nullopt);
    });
    connect(m_time, &QSlider::sliderPressed, this, [this] { m_stage.setPlaying(false); });
    connect(m_time, &QSlider::valueChanged, this, [this](int ticks) {
        m_stage.setMoment(ClipTime{m_stage.moment().value_or(ClipTime()).clip, ticks / ticksPerSecond});
    });
    connect(&stage, &Stage::changed, this, &ClipBar::showMoment);
    // The action is in a menu too, so it must keep up while the bar is hidden.
    const auto enablePlay = [this] { m_play->setEnabled(!character().clips.empty()); };
    connect(&document, &Document::changed, this, enablePlay);
    enablePlay();
}

void ClipBar::refresh()
{
    m_clips->clear();
    m_clips->addItem(tr("Rest pose"));
    for (const Clip& clip : character().clips)
        m_clips->addItem(toQt(clip.name));
    m_time->setEnabled(!character().clips.empty());
    m_time->setToolTip(character().clips.empty() ? tr("There are no clips yet. Add one in Motion.") : QString());
    showMoment();
}

void ClipBar::showMoment()
{
    const QSignalBlocker quiet(m_time);
    const auto& moment = m_stage.moment();
    const ClipTime shown = moment.value_or(ClipTime());
    m_clips->setCurrentIndex(moment ? static_cast<int>(moment->clip) + 1 : 0);
    m_play->setIcon(icon(m_stage.isPlaying() ? "pause" : "play"));
    m_time->setMaximum(character().clips.contains(shown.clip) ? toTicks(character().clips[shown.clip].duration) : 0);
    m_time->setPageStep(std::max(1, m_time->maximum() / 10));
    m_time->setValue(toTicks(shown.seconds));
    m_seconds->setText(moment ? tr("%1 s").arg(moment->seconds, 0, 'f', 2) : QString());
}

} // namespace rigwright
