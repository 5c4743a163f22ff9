#include "widgets/motion/recorder.hpp"

#include "core/character/renumber.hpp"
#include "core/motion/make_clips.hpp"
#include "core/motion/recipes.hpp"
#include "widgets/common/icons.hpp"
#include "widgets/common/theme.hpp"
#include "widgets/document/document.hpp"
#include "widgets/document/stage.hpp"
#include "widgets/motion/clip_actions.hpp"
#include "widgets/motion/motion_controls.hpp"

namespace rigwright {

Recorder::Recorder(ClipActions& clips, QObject* parent)
    : QObject(parent), m_clips(clips), m_ragdoll(clips.context().document, clips.context().stage)
{
    start =
        makeAction(this, {"newRecording", tr("New &Recording"), {}, {}, tr("An empty clip to key poses in.")}, [this] {
            m_clips.context().stage.setPlaying(false);
            m_clips.edit(tr("New Recording"),
                         [](Character& character) { return addEmptyClip(character, Recording().seconds); });
        });
    key = makeAction(this,
                     {"keyPose",
                      tr("&Key Pose"),
                      "key",
                      {},
                      tr("Store the pose on show at this time (K). Outside a recording, it starts one.")},
                     [this] {
                         Stage& stage = m_clips.context().stage;
                         const PoseKey shown = stagedKey(stage.moment().value_or(ClipTime()).seconds);
                         stage.setPlaying(false);
                         m_clips.edit(tr("Key Pose"), [&](Character& character) {
                             return keyPose(character, m_clips.current(), shown);
                         });
                     });
    unkey = makeAction(this, {"removeKey", tr("Remove Key")}, [this] {
        m_clips.change(tr("Remove Key"),
                       [this](ClipRecipe& recipe) { removeKey(recipe.recording.edit(), *keyOnShow()); });
    });
    record = makeAction(this,
                        {"recordLive",
                         tr("Record Li&ve"),
                         {},
                         {},
                         tr("Make a clip of all that moves until you stop it, here or in any workspace.")},
                        [this] { isRecording() ? finish() : begin(); });
    record->setIcon(icon("record", errorColour()));
    record->setCheckable(true);
    fall = makeAction(
        this, {"recordFall", tr("Record a Fall"), {}, {}, tr("Drop the ragdoll, and record it until it rests.")},
        [this] {
            m_ragdoll.drop();
            if (m_ragdoll.ragdoll() != nullptr)
                begin();
        });

    m_ticker.setInterval(std::chrono::milliseconds(33));
    connect(&m_ticker, &QTimer::timeout, this, &Recorder::sample);
    connect(&clips.context().stage, &Stage::changed, this, &Recorder::enableActions);
    connect(&clips.context().document, &Document::changed, this, [this] {
        const Skeleton& skeleton = m_clips.context().document.character().skeleton;
        if (!m_take || skeleton == m_takenSkeleton)
            return;
        renumber(m_take->recording(), m_takenSkeleton, skeleton, matchByName(m_takenSkeleton, skeleton));
        m_takenSkeleton = skeleton;
        m_ticker.stop();
        QTimer::singleShot(0, this, &Recorder::finish); // Not in the middle of the edit that changed it.
    });
    enableActions();
}

PoseKey Recorder::stagedKey(double seconds) const
{
    const Stage& stage = m_clips.context().stage;
    const Character& character = m_clips.context().document.character();
    const auto& moment = stage.moment();
    const BlendShapeWeights weights = blendShapeWeightsAt(character, moment ? &character.clips[moment->clip] : nullptr,
                                                          moment.value_or(ClipTime()).seconds);
    if (stage.isOverridden())
        return keyOf(character, seconds, stage.pose(), weights);
    // Constraints, roll extraction and stretch are left out, since they are added whenever the clip plays.
    if (stage.posed().constraints.empty())
        return keyOf(character, seconds, stage.posed().solved, weights);
    const PoseRequest request{.clip = moment, .testPose = !stage.posed().handles.empty(), .constrain = false};
    return keyOf(character, seconds, Poser(character).pose(request).solved, weights);
}

std::optional<std::size_t> Recorder::keyOnShow() const
{
    const ClipRecipe* recipe = m_clips.recipe();
    const auto& moment = m_clips.context().stage.moment();
    if (recipe == nullptr || !moment)
        return std::nullopt;
    return keyAt(*recipe->recording, moment->seconds + recipe->edits.trim.value_or(TimeRange()).from);
}

void Recorder::begin()
{
    m_take.emplace();
    m_takenSkeleton = m_clips.context().document.character().skeleton;
    m_clock.start();
    m_ticker.start();
    sample();
    enableActions();
    emit changed();
}

void Recorder::sample()
{
    const bool room = m_take->add(stagedKey(static_cast<double>(m_clock.elapsed()) / 1000));
    if (!room || (m_ragdoll.ragdoll() != nullptr && m_ragdoll.ragdoll()->settledAt()))
        finish();
}

void Recorder::finish()
{
    if (!m_take)
        return;
    if (m_ticker.isActive())
        m_take->add(stagedKey(static_cast<double>(m_clock.elapsed()) / 1000));
    m_ticker.stop();
    const Recording taken = std::move(std::exchange(m_take, std::nullopt)->recording());
    m_ragdoll.reset();
    m_clips.edit(
        tr("Record Clip"), [&](Character& character) { return addTake(character, taken); }, ClipActions::Then::Play);
    enableActions();
    emit changed();
}

void Recorder::enableActions()
{
    const QString busy = isRecording() ? tr("Stop recording first.") : QString();
    for (QAction* action : {start, key, fall})
        enableUnless(*action, busy);
    enableUnless(*unkey, keyOnShow() ? busy : tr("Click a key on the timeline first."));
    record->setChecked(isRecording());
}

} // namespace rigwright
