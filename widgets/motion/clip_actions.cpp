#include "widgets/motion/clip_actions.hpp"

#include "core/base/paths.hpp"
#include "core/batch/batch_files.hpp"
#include "core/batch/motion_files.hpp"
#include "core/formats/common/extensions.hpp"
#include "core/motion/corrections.hpp"
#include "core/motion/frames.hpp"
#include "core/motion/made_clip.hpp"
#include "core/motion/recipes.hpp"
#include "core/project/evaluate.hpp"
#include "widgets/common/text.hpp"
#include "widgets/document/document.hpp"
#include "widgets/document/stage.hpp"
#include "widgets/document/tasks.hpp"
#include "widgets/motion/clip_chooser.hpp"
#include "widgets/motion/motion_controls.hpp"
#include "widgets/window/file_dialogs.hpp"

#include <QPointer>

namespace rigwright {

ClipActions::ClipActions(const PageContext& context, QWidget* page) : QObject(page), m_context(context), m_page(page)
{
    add = makeAction(
        this, {"addClips", tr("&Add Clips from Files…"), "add", {}, tr("Any rig's clips, retargeted to this one.")},
        [this] { bringIn(chooseFilesToOpen(m_page)); });
    addFolder = makeAction(this,
                           {"addClipFolder",
                            tr("Add a F&older of Clips…"),
                            "open",
                            {},
                            tr("Every clip of every rig in it, retargeted to this one.")},
                           [this] {
                               if (const auto folder = chooseFolder(m_page, tr("Add a Folder of Clips"),
                                                                    m_context.document.file().parent_path()))
                                   bringIn({*folder});
                           });
    walk = makeAction(
        this, {"sampleWalk", tr("Make It &Walk"), "walk", {}, tr("Play the sample walk that suits its legs.")}, [this] {
            if (edit(tr("Add Walk"), addSampleWalk, Then::Play))
                emit broughtIn(1);
        });
    duplicate = makeAction(this, {"duplicateClip", tr("&Duplicate Clip"), "duplicate"}, [this] {
        edit(tr("Duplicate Clip"), [this](Character& character) {
            Result<std::string> copy;
            for (const std::string& name : selected())
                copy = copy.and_then([&](const std::string&) { return duplicateClip(character, name); });
            return copy;
        });
    });
    remove = makeAction(this, {"removeClip", tr("Re&move Clip"), "remove"}, [this] {
        edit(tr("Remove Clip"), [this](Character& character) {
            return removeClips(character, selected()).map([] { return std::string(); });
        });
    });
    relink = makeAction(this,
                        {"relinkClip",
                         tr("Re&link Clip…"),
                         "open",
                         {},
                         tr("Find its file where it is now, or read it again. Its settings and edits stay.")},
                        [this] { relinkCurrent(); });
    correctSource = makeAction(
        this,
        {"correctSource",
         tr("Correct the Source's Rig…"),
         {},
         {},
         tr("Open the rig that this clip came from in a tab. What you change there is kept in this project.")},
        [this] { openSource(); });
    resetSource = makeAction(this,
                             {"resetSource",
                              tr("Reset the Source's Rig"),
                              {},
                              {},
                              tr("Go back to the axes, rest pose and mapping that were found.")},
                             [this] {
                                 edit(tr("Reset Source"), [this](Character& character) {
                                     forgetSourceCorrections(character, recipe()->file);
                                     return m_current;
                                 });
                             });
    trim = makeAction(this,
                      {"trimClip", tr("&Trim to Range"), {}, {}, tr("Keep the part between the timeline's handles.")},
                      [this] { trimTo(playedRanges(), tr("Trim Clip"), false); });
    untrim =
        makeAction(this, {"untrimClip", tr("&Untrim"), {}, {}, tr("Bring back all that was trimmed away.")}, [this] {
            changeSelected(tr("Untrim Clip"), [](ClipRecipe& edited) { edited.edits.trim.reset(); });
        });
    cycle = makeAction(this,
                       {"findCycle",
                        tr("Cut One C&ycle"),
                        {},
                        {},
                        tr("Find the stretch of the range that repeats best, trim to it, and make it loop.")},
                       [this] { findCycles(); });
    resetContacts = makeAction(
        this, {"resetContacts", tr("Reset &Contacts"), {}, {}, tr("Go back to the contacts that were found.")}, [this] {
            edit(tr("Reset Contacts"), [this](Character& character) {
                for (const std::string& name : selected())
                    if (const auto each = findClip(character, name))
                        resetFootfalls(character, *each);
                return m_current;
            });
        });
    connect(&context.stage, &Stage::changed, this, &ClipActions::follow);
    follow();
}

std::optional<ClipIndex> ClipActions::clip() const
{
    return findClip(m_context.document.character(), m_current);
}

const ClipRecipe* ClipActions::recipe() const
{
    return findRecipe(m_context.document.character(), m_current);
}

const MadeClip* ClipActions::made() const
{
    return recipe() != nullptr ? findMadeClip(m_context.document.character(), recipe()->name) : nullptr;
}

std::vector<std::string> ClipActions::selected() const
{
    const Character& character = m_context.document.character();
    std::vector<std::string> names =
        std::ranges::count(m_selected, m_current) > 0 ? m_selected : std::vector{m_current};
    std::erase_if(names, [&](const std::string& name) {
        return !findClip(character, name) && findRecipe(character, name) == nullptr;
    });
    return names;
}

void ClipActions::select(std::vector<std::string> names)
{
    m_selected = std::move(names);
    if (!m_selected.empty() && std::ranges::count(m_selected, m_current) == 0)
        choose(m_selected.front());
    enableActions();
    emit currentChanged();
}

void ClipActions::choose(const std::string& name, Then then)
{
    Stage& stage = m_context.stage;
    const bool changed = std::exchange(m_current, name) != name;
    m_awaited = then == Then::Show && stage.isPlaying() ? Then::Play : then;
    if (!clip() || changed)
        stage.setMoment(clip() ? std::optional(ClipTime{*clip()}) : std::nullopt);
    follow();
    if (changed)
        emit currentChanged();
}

void ClipActions::follow()
{
    Stage& stage = m_context.stage;
    const Character& character = m_context.document.character();
    if (m_awaited && clip()) {
        const bool play = std::exchange(m_awaited, std::nullopt) == Then::Play;
        if (!stage.moment() || stage.moment()->clip != *clip())
            stage.setMoment(ClipTime{*clip()});
        if (play && !stage.isPlaying())
            stage.setPlaying(true);
    }
    if (stage.moment() || recipe() == nullptr || !m_awaited) {
        m_awaited.reset();
        const std::string shown = stage.moment() ? character.clips[stage.moment()->clip].name : std::string();
        if (std::exchange(m_current, shown) != shown)
            emit currentChanged();
    }
    enableActions();
}

void ClipActions::enableActions()
{
    const Character& character = m_context.document.character();
    const auto unless = [](bool fine, const QString& obstacle) { return fine ? QString() : obstacle; };
    const ClipRecipe* own = recipe();
    const auto shown = clip();
    const auto isLeg = [](const MappingNode& node) {
        return node.type == NodeType::Limb && node.kind == LimbKind::Leg;
    };
    enableUnless(*walk, unless(std::ranges::any_of(character.mapping.nodes, isLeg), tr("The mapping has no leg.")));
    enableUnless(*duplicate, unless(!m_current.empty(), tr("Choose a clip first.")));
    const auto anySelected = [&](const std::function<bool(const ClipRecipe&)>& holds) {
        return std::ranges::any_of(selected(), [&](const std::string& name) {
            const ClipRecipe* each = findRecipe(character, name);
            return each != nullptr && holds(*each);
        });
    };
    enableUnless(*remove, unless(anySelected([](const ClipRecipe&) { return true; }),
                                 tr("Choose a clip that is not the source's own.")));
    enableUnless(*relink, unless(own != nullptr && own->origin == ClipOrigin::File,
                                 tr("Choose a clip that came from another file.")));
    const bool fromRig =
        own != nullptr && own->origin == ClipOrigin::File && extensionOf(own->file) != projectExtension;
    enableUnless(*correctSource,
                 unless(fromRig && made() != nullptr && made()->performer,
                        tr("Choose a clip that came from another rig's file. Open a project to correct that.")));
    enableUnless(*resetSource, unless(fromRig && correctedSource(character, own->file) != nullptr,
                                      tr("Its source has not been corrected.")));
    enableUnless(*trim, unless(shown && playedRange() != TimeRange{0, character.clips[*shown].duration},
                               tr("First drag the handles at the ends of the timeline's ruler.")));
    enableUnless(*untrim, unless(anySelected([](const ClipRecipe& each) { return each.edits.trim.has_value(); }),
                                 tr("The clip is not trimmed.")));
    enableUnless(*cycle, unless(shown.has_value(), tr("Choose a clip first.")));
    enableUnless(*resetContacts,
                 unless(shown && hasCorrectedFootfalls(character, *shown), tr("No contact has been corrected.")));
}

bool ClipActions::edit(const QString& label, const std::function<Result<std::string>(Character&)>& change, Then then)
{
    std::string name;
    const bool done = m_context.document.edit(label, [&](Character& character) {
        return change(character).map([&](const std::string& changed) { name = changed; });
    });
    if (done)
        choose(name, then);
    return done;
}

bool ClipActions::change(const QString& label, const std::function<void(ClipRecipe&)>& change)
{
    return changeEach(label, {m_current}, [&](ClipRecipe& recipe, const std::string&) { change(recipe); });
}

bool ClipActions::changeSelected(const QString& label, const std::function<void(ClipRecipe&)>& change)
{
    return changeEach(label, selected(), [&](ClipRecipe& recipe, const std::string&) { change(recipe); });
}

bool ClipActions::changeEach(const QString& label, const std::vector<std::string>& names,
                             const std::function<void(ClipRecipe&, const std::string&)>& change)
{
    const auto current = static_cast<std::size_t>(std::ranges::find(names, m_current) - names.begin());
    std::vector<std::string> edited;
    const bool done = !names.empty() && edit(label, [&](Character& character) {
        return editRecipes(character, names, change).map([&](const std::vector<std::string>& now) {
            edited = now;
            return current < now.size() ? now[current] : m_current;
        });
    });
    if (done && edited != names) {
        select(edited);
        m_context.document.tell(
            names.size() == 1 ? tr("The source's own clip stays as it is, so this is a copy: %1").arg(toQt(m_current))
                              : tr("The source's own clips stay as they are, so they were copied."));
    }
    return done;
}

void ClipActions::openSource()
{
    const std::filesystem::path file = recipe()->file;
    auto source = std::make_unique<Document>(*made()->performer, file);
    // While the link lasts, its work is saved with this project, so its tab closes without a question.
    delete m_sourceLinks[file];
    QObject* link = m_sourceLinks[file] = new QObject(this);
    const auto keptIn = [file](const Project& project) {
        const Project* kept = correctedSource(project, file);
        return kept != nullptr ? std::optional(*kept) : std::nullopt;
    };
    const auto shown = std::make_shared<Project>(projectOf(source->character()));
    const auto kept = std::make_shared<std::optional<Project>>(keptIn(m_context.document.character()));
    connect(source.get(), &Document::changed, link, [=, this, opened = source.get()] {
        if (opened->isPreviewing() || projectOf(opened->character()) == *shown)
            return;
        *kept = *shown = projectOf(opened->character());
        m_context.document.edit(tr("Correct Source"), [&](Character& character) {
            rigwright::correctSource(character, file, *shown, opened->snapshot());
            return Status();
        });
        QMetaObject::invokeMethod(
            link, [opened] { opened->undoStack().setClean(); }, Qt::QueuedConnection);
    });
    // An undo, a reset or a relink here leaves that tab as an ordinary one.
    connect(&m_context.document, &Document::changed, link, [=, this] {
        const Character& character = m_context.document.character();
        if (keptIn(character) != *kept || !borrowsFrom(character, file))
            link->deleteLater();
    });
    connect(source.get(), &QObject::destroyed, link, [link] { delete link; });
    const QString host = m_context.document.title();
    m_context.services.openTab(std::move(source)).tell(tr("What you change here is kept in %1.").arg(host));
}

void ClipActions::bringIn(const std::vector<std::filesystem::path>& files)
{
    if (files.empty())
        return;
    m_context.services.tasks.run(
        files.size() == 1 ? tr("Reading %1").arg(fromPath(files[0].filename()))
                          : tr("Reading %1 files").arg(files.size()),
        this,
        [files, character = m_context.document.snapshot()](const Progress& progress) {
            return readMotionFiles(*character, files, progress);
        },
        [this, lone = files.size() == 1 && !isFolder(files[0])](const Result<MotionFiles>& motions) {
            if (motions)
                takeClips(*motions, lone);
            else
                m_context.document.refuse(motions.error());
        });
}

void ClipActions::takeClips(const MotionFiles& motions, bool askWhich)
{
    const QPointer<ClipActions> alive(this);
    std::vector<std::pair<MotionFile, ClipIndex>> taken;
    for (const MotionFile& motion : motions.read) {
        const auto all = motion.performer->clips.indices();
        for (const ClipIndex each :
             askWhich ? chooseClips(m_page, motion.file, *motion.performer) : std::vector(all.begin(), all.end()))
            taken.emplace_back(motion, each);
    }
    if (!alive)
        return;
    const auto addAll = [&](Character& character) -> Result<std::string> {
        std::vector<std::string> names;
        names.reserve(taken.size());
        for (const auto& [motion, each] : taken)
            names.push_back(addFileClip(character, motion.file, motion.performer, each));
        return names.front();
    };
    if (!taken.empty() && edit(taken.size() == 1 ? tr("Add Clip") : tr("Add Clips"), addAll, Then::Play))
        emit broughtIn(taken.size());

    Document& document = m_context.document;
    if (motions.failures.size() == 1 && taken.empty()) {
        document.refuse(motions.failures.front());
    } else if (!motions.failures.empty()) {
        for (const Diagnostic& fault : motions.failures)
            document.addNotes({warning({.place = toUtf8(fault.file.filename()),
                                        .cause = describe({.place = fault.place, .cause = fault.cause})})});
        document.refuse({.cause = tr("%1 of the files gave no clips; the problems list says why")
                                      .arg(motions.failures.size())
                                      .toStdString()});
    } else if (motions.read.empty()) {
        document.tell(tr("That folder's clips are in the list already."));
    }
}

void ClipActions::relinkCurrent()
{
    const std::filesystem::path lost = recipe()->file;
    if (const auto found = chooseSource(m_page, tr("Relink Clip"), lost))
        edit(tr("Relink Clip"), [&](Character& character) {
            relinkClips(character, lost, *found);
            return m_current;
        });
}

TimeRange ClipActions::playedRange() const
{
    const Playback& playback = m_context.stage.playback();
    const double to = std::min(playback.to, m_context.document.character().clips[*clip()].duration);
    return {std::min(playback.from, to), to};
}

/// A handle that is left at the end stands for each clip's own end.
ClipActions::Ranges ClipActions::playedRanges() const
{
    const Character& character = m_context.document.character();
    const TimeRange played = playedRange();
    const bool toEnd = played.to >= character.clips[*clip()].duration;
    Ranges ranges;
    for (const std::string& name : selected()) {
        if (const auto each = findClip(character, name)) {
            const double end =
                std::min(toEnd ? character.clips[*each].duration : played.to, character.clips[*each].duration);
            ranges[name] = {played.from < end ? played.from : 0, end};
        }
    }
    return ranges;
}

void ClipActions::trimTo(const Ranges& ranges, const QString& label, bool loop)
{
    const auto names = std::views::keys(ranges);
    changeEach(label, {names.begin(), names.end()}, [&](ClipRecipe& edited, const std::string& name) {
        trimFurther(edited.edits, ranges.at(name));
        if (loop)
            edited.edits.loopSeconds = ranges.at(name).length();
    });
    const Playback playback = m_context.stage.playback();
    m_context.stage.setPlayback({.speed = playback.speed, .loop = playback.loop});
}

void ClipActions::findCycles()
{
    const auto character = m_context.document.snapshot();
    m_context.services.tasks.run(
        tr("Finding cycles"), this,
        [character, ranges = playedRanges()](const Progress& progress) -> Result<Ranges> {
            Ranges cycles = ranges;
            forEachInParallel(cycles.size(), progress, [&](std::size_t index, const Progress&) {
                auto& [name, range] = *std::next(cycles.begin(), static_cast<std::ptrdiff_t>(index));
                range = findCycle(*character, character->clips[*findClip(*character, name)], range);
            });
            return cycles;
        },
        [this, character](const Result<Ranges>& found) {
            const Character& now = m_context.document.character();
            Ranges cycles = found.value_or(Ranges());
            std::erase_if(cycles, [&](const auto& entry) {
                const auto each = findClip(now, entry.first);
                return !each || now.clips[*each] != character->clips[*findClip(*character, entry.first)];
            });
            trimTo(cycles, tr("Cut One Cycle"), true);
        });
}

} // namespace rigwright
