#include "widgets/document/stage.hpp"

#include "render/bone_display.hpp"
#include "widgets/document/document.hpp"

#include <algorithm>
#include <cmath>

namespace rigwright {

Stage::Stage(Document& document, QObject* parent) : QObject(parent), m_document(document), m_poser(document.character())
{
    m_ticker.setInterval(std::chrono::milliseconds(16));
    connect(&m_ticker, &QTimer::timeout, this, &Stage::advance);
    connect(&document, &Document::changed, this, &Stage::followDocument);
    followDocument();
}

void Stage::setMoment(std::optional<ClipTime> moment)
{
    const auto& clips = m_document.character().clips;
    m_request.clip = moment && clips.contains(moment->clip) ? moment : std::nullopt;
    if (m_request.clip)
        m_request.clip->seconds = std::clamp(moment->seconds, 0.0, clips[moment->clip].duration);
    else
        m_ticker.stop();
    repose();
}

void Stage::setPlaying(bool playing)
{
    m_sinceTick.start();
    if (playing)
        m_ticker.start();
    else
        m_ticker.stop();
    setMoment(playing ? moment().value_or(ClipTime()) : moment());
}

void Stage::showTestPose(bool shown)
{
    m_request.testPose = shown;
    repose();
}

void Stage::showRollExtraction(bool shown)
{
    m_request.extractRoll = shown;
    repose();
}

void Stage::checkLimbs(std::optional<double> ratio, bool withEffectors)
{
    m_request.limbLengthRatio = ratio;
    m_request.checkEffectors = withEffectors;
    repose();
}

void Stage::setOverride(std::optional<ModelPose> pose)
{
    m_override = std::move(pose);
    emit changed();
}

const BodyFit& Stage::bodyFit() const
{
    if (m_bodyFitChecked.get() != &m_document.character()) {
        m_bodyFitChecked = m_document.snapshot();
        if (!m_bodyFit || !m_bodyFit->suits(*m_bodyFitChecked))
            m_bodyFit.emplace(*m_bodyFitChecked);
    }
    return *m_bodyFit;
}

void Stage::followDocument()
{
    const Character& character = m_document.character();
    const double size =
        boneBounds(character.skeleton, restInCharacter(character), includedBones(character)).diagonal().norm();
    m_size = size > 1e-6 ? size : 1;
    if (m_override && m_override->size() != character.skeleton.size())
        m_override.reset();
    m_poser.setCharacter(character);
    setMoment(moment());
}

void Stage::repose()
{
    m_posed = m_poser.pose(m_request);
    emit changed();
}

void Stage::advance()
{
    const double duration = m_document.character().clips[moment()->clip].duration;
    const double seconds = moment()->seconds + static_cast<double>(m_sinceTick.restart()) / 1000;
    setMoment(ClipTime{moment()->clip, duration > 0 ? std::fmod(seconds, duration) : 0});
}

} // namespace rigwright
