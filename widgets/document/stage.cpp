#include "widgets/document/stage.hpp"

#include "render/bone_display.hpp"
#include "widgets/document/document.hpp"

#include <algorithm>
#include <cmath>

namespace rigwright {

Stage::Stage(Document& document, QObject* parent) : QObject(parent), m_document(document)
{
    m_ticker.setInterval(std::chrono::milliseconds(16));
    connect(&m_ticker, &QTimer::timeout, this, &Stage::advance);
    connect(&document, &Document::changed, this, &Stage::followDocument);
    followDocument();
}

void Stage::setMoment(std::optional<ClipTime> moment)
{
    const Character& character = m_document.character();
    m_moment = moment && character.clips.contains(moment->clip) ? moment : std::nullopt;
    if (m_moment) {
        const Clip& clip = character.clips[m_moment->clip];
        m_moment->seconds = std::clamp(m_moment->seconds, 0.0, clip.duration);
        m_pose = toModel(character.skeleton, sampleClip(character.skeleton, clip, m_moment->seconds),
                         characterFromSource(character.space));
    } else {
        m_ticker.stop();
        m_pose = restInCharacter(character);
    }
    emit changed();
}

void Stage::setPlaying(bool playing)
{
    m_sinceTick.start();
    if (playing)
        m_ticker.start();
    else
        m_ticker.stop();
    setMoment(playing ? m_moment.value_or(ClipTime()) : m_moment);
}

void Stage::followDocument()
{
    const Character& character = m_document.character();
    const double size =
        boneBounds(character.skeleton, restInCharacter(character), includedBones(character)).diagonal().norm();
    m_size = size > 1e-6 ? size : 1;
    setMoment(m_moment);
}

void Stage::advance()
{
    const double duration = m_document.character().clips[m_moment->clip].duration;
    const double seconds = m_moment->seconds + static_cast<double>(m_sinceTick.restart()) / 1000;
    setMoment(ClipTime{m_moment->clip, duration > 0 ? std::fmod(seconds, duration) : 0});
}

} // namespace rigwright
