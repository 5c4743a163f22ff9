#include "widgets/document/stage.hpp"

#include "core/skin/variants.hpp"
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
    const std::string name = m_request.clip ? clips[moment->clip].name : std::string();
    if (std::exchange(m_clipName, name) != name)
        m_playback = {.speed = m_playback.speed, .loop = m_playback.loop};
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
    if (isPlaying() && moment()->seconds >= playedSeconds().second)
        setMoment(ClipTime{moment()->clip, playedSeconds().first});
}

void Stage::setPlayback(const Playback& playback)
{
    m_playback = playback;
    emit changed();
}

std::pair<double, double> Stage::playedSeconds() const
{
    const double to = std::min(m_playback.to, m_document.character().clips[moment()->clip].duration);
    return {std::min(m_playback.from, to), to};
}

void Stage::wear(std::optional<std::uint32_t> pick)
{
    m_pick = pick;
    emit changed();
}

std::vector<bool> Stage::hiddenMeshes() const
{
    const Character& character = m_document.character();
    if (!m_pick || character.body.variants.empty())
        return {};
    const std::set<std::string> worn = wornMeshes(character, *m_pick);
    std::vector<bool> hidden;
    hidden.reserve(character.meshes.size());
    for (const Mesh& mesh : character.meshes)
        hidden.push_back(!worn.contains(mesh.name));
    return hidden;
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

void Stage::showConstraints(bool shown)
{
    if (std::exchange(m_request.constrain, shown) != shown)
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

    std::optional<ClipTime> shown = moment();
    if (shown && (!character.clips.contains(shown->clip) || character.clips[shown->clip].name != m_clipName))
        if (const auto moved = std::ranges::find(character.clips, m_clipName, &Clip::name);
            moved != character.clips.end())
            shown->clip = static_cast<ClipIndex>(moved - character.clips.begin());
    setMoment(shown);
}

void Stage::repose()
{
    m_posed = m_poser.pose(m_request);
    emit changed();
}

void Stage::advance()
{
    const auto [from, to] = playedSeconds();
    double seconds =
        std::max(moment()->seconds, from) + m_playback.speed * static_cast<double>(m_sinceTick.restart()) / 1000;
    if (seconds >= to && m_playback.loop) {
        seconds = to > from ? from + std::fmod(seconds - from, to - from) : from;
    } else if (seconds >= to) {
        seconds = to;
        m_ticker.stop();
    }
    setMoment(ClipTime{moment()->clip, seconds});
}

} // namespace rigwright
