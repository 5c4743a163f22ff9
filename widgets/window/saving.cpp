#include "widgets/window/saving.hpp"

#include "core/batch/pack.hpp"
#include "core/crowd/crowd.hpp"
#include "core/io/character_files.hpp"
#include "core/io/open_character.hpp"
#include "core/io/save_character.hpp"
#include "core/motion/frames.hpp"
#include "core/project/level_ground.hpp"
#include "core/rig/renumber.hpp"
#include "widgets/common/controls.hpp"
#include "widgets/common/text.hpp"
#include "widgets/document/document.hpp"
#include "widgets/document/stage.hpp"
#include "widgets/document/tasks.hpp"
#include "widgets/hanim/hanim_dialog.hpp"
#include "widgets/motion/clip_actions.hpp"
#include "widgets/window/character_page.hpp"
#include "widgets/window/file_dialogs.hpp"
#include "widgets/window/recent_files.hpp"
#include "widgets/window/relink_offer.hpp"

#include <QApplication>
#include <QDialogButtonBox>
#include <QDir>
#include <QPointer>
#include <QProgressDialog>

#include <algorithm>
#include <future>

namespace rigwright {
namespace {

namespace fs = std::filesystem;

bool isSample(const fs::path& file)
{
    return std::ranges::any_of(sampleFiles(), [&](const QString& sample) { return isSameFile(toPath(sample), file); });
}

/// Beside the file that was opened, but never among the bundled samples, and never a file that the character links to.
fs::path suggestion(const Document& document, std::string_view extension)
{
    fs::path file = document.file();
    if (file.empty()) // The title is then the character's name, in which a dot starts no extension.
        file = toPath(QDir::homePath()) / toPath(document.title().replace('/', '_')) += extension;
    else if (isSample(file))
        file = toPath(QDir::homePath()) / file.filename();
    file.replace_extension(extension);
    FileSet linked;
    linked.add(filesOf(document.character()));
    if (linked.find(file))
        file.replace_filename(file.stem() += "_export") += extension;
    return file;
}

/// A name being typed is part of what the user sees, so it belongs in what is saved.
void finishTyping()
{
    if (QWidget* field = QApplication::focusWidget()) {
        field->clearFocus();
        field->setFocus();
    }
}

/// Works on another thread, while the window goes on drawing but takes no edit.
Result<Diagnostics> waitFor(QWidget& page, const QString& label, const std::function<Result<Diagnostics>()>& work)
{
    using namespace std::chrono_literals;
    auto outcome = std::async(std::launch::async, work);
    if (outcome.wait_for(50ms) == std::future_status::timeout) {
        QProgressDialog busy({}, {}, 0, 0, &page, Qt::Dialog | Qt::CustomizeWindowHint | Qt::WindowTitleHint);
        busy.setLabel(plainLabel(label));
        busy.setWindowModality(Qt::ApplicationModal);
        busy.show();
        while (outcome.wait_for(10ms) == std::future_status::timeout)
            QApplication::processEvents(QEventLoop::ExcludeUserInputEvents);
    }
    return outcome.get();
}

bool writeProject(CharacterPage& page, const fs::path& file)
{
    Document& document = page.document();
    const auto character = document.snapshot();
    const auto saved =
        waitFor(page, QObject::tr("Saving %1").arg(fromPath(file.filename())),
                [&, opened = document.file()] { return saveCharacter(*character, file, {}, {.opened = opened}); });
    if (!saved) {
        ask(&page, {.text = QObject::tr("The project was not saved."), .detail = toQt(describe(saved.error()))});
        return false;
    }
    document.markSaved(file);
    if (document.character() != *character) // An edit in the background has come in meanwhile.
        document.undoStack().resetClean();
    document.addNotes(*saved);
    document.tell(QObject::tr("Saved %1.").arg(fromPath(file.filename())));
    rememberFile(file);
    return true;
}

/// Starts at the clip on show.
std::optional<ClipIndex> chooseClip(CharacterPage& page, const ExportFormat& format)
{
    QDialog dialog(&page);
    dialog.setWindowTitle(QObject::tr("Export %1").arg(format.name));
    dialog.setMinimumWidth(360);
    QComboBox* clips = comboBox("exportedClip");
    clips->setToolTip(QObject::tr("The clip to write, with its length in seconds"));
    for (const Clip& clip : page.document().character().clips)
        clips->addItem(QObject::tr("%1 (%2 s)").arg(toQt(clip.name), QString::number(clip.duration, 'f', 1)));
    clips->setCurrentIndex(static_cast<int>(page.stage().moment().value_or(ClipTime()).clip));
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    auto* layout = new QVBoxLayout(&dialog);
    layout->addWidget(plainLabel(QObject::tr("A %1 file holds one clip. Which should it be?").arg(format.extension)));
    layout->addWidget(clips);
    layout->addWidget(buttons);
    return dialog.exec() == QDialog::Accepted ? std::optional(static_cast<ClipIndex>(clips->currentIndex()))
                                              : std::nullopt;
}

Character withOnlyClip(Character character, const std::optional<std::string>& name)
{
    if (const auto clip = name ? findClip(character, *name) : std::nullopt)
        keepOnlyClip(character, *clip);
    return character;
}

void reportExport(CharacterPage& page, const QString& name, const Diagnostics& notes)
{
    page.document().addNotes(notes);
    if (!notes.empty())
        page.problemsAction().setChecked(true);
    page.document().tell(notes.empty() ? QObject::tr("Exported %1.").arg(name)
                                       : QObject::tr("Exported %1. What it could not hold is listed below.").arg(name));
}

bool refusesUnfinished(CharacterPage& page)
{
    Document& document = page.document();
    const auto blocker = std::ranges::find(document.problems(), Severity::Error, &Diagnostic::severity);
    if (blocker == document.problems().end())
        return false;
    page.problemsAction().setChecked(true);
    document.refuse({.cause = "the character is unfinished, so it can be saved but not exported. " +
                              sentence(*blocker).chopped(1).toStdString()});
    return true;
}

/// `write` gets the character with all its clips made.
void exportInBackground(CharacterPage& page, Tasks& tasks, const fs::path& file,
                        const std::function<Result<Diagnostics>(const Character&, const Progress&)>& write)
{
    const QString name = fromPath(file.filename());
    tasks.run(
        QObject::tr("Exporting %1").arg(name), page.window(),
        [write, shown = page.document().snapshot(),
         start = page.document().isFinished() ? 0 : 0.5](const Progress& progress) {
            Character character = *shown;
            return finishEvaluating(character, progress.step(0, start)).and_then([&] {
                return write(character, progress.step(start, 1));
            });
        },
        [window = page.window(), tab = QPointer(&page), name](const Result<Diagnostics>& notes) {
            if (!notes) // Also when the tab has been closed since.
                ask(window,
                    {.text = QObject::tr("The export did not finish."), .detail = toQt(describe(notes.error()))});
            else if (tab)
                reportExport(*tab, name, *notes);
        });
}

} // namespace

bool saveProject(CharacterPage& page)
{
    finishTyping();
    const Document& document = page.document();
    const bool ownProject = document.hasProjectFile() && !isSample(document.file());
    return ownProject ? writeProject(page, document.file()) : saveProjectAs(page);
}

bool saveProjectAs(CharacterPage& page)
{
    finishTyping();
    const auto file = chooseFileToWrite(&page, QObject::tr("Save Project"), QObject::tr("Rigwright project"),
                                        suggestion(page.document(), projectExtension));
    return file && writeProject(page, *file);
}

bool confirmClose(CharacterPage& page)
{
    finishTyping();
    if (!page.document().isModified())
        return true;
    const auto answer = ask(&page, {.text = QObject::tr("Save the changes to %1?").arg(page.document().title()),
                                    .buttons = QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel});
    return answer == QMessageBox::Discard ||
           (answer == QMessageBox::Save && saveProject(page) && !page.document().isModified());
}

std::span<const ExportFormat> exportFormats()
{
    static const std::array formats{
        ExportFormat{".gcha", QObject::tr("Golaem Character"), true},
        ExportFormat{".glb", QObject::tr("Binary glTF")},
        ExportFormat{".usda", QObject::tr("USD")},
        ExportFormat{".fbx", QObject::tr("FBX")},
        ExportFormat{.extension = ".bvh", .name = QObject::tr("BVH Motion"), .holdsOneClip = true},
        ExportFormat{.extension = ".x3d", .name = QObject::tr("X3D H-Anim"), .askOptions = chooseHanimSettings},
        ExportFormat{".vrm", QObject::tr("VRM Avatar")}};
    return formats;
}

void exportCharacter(CharacterPage& page, const ExportFormat& format, Tasks& tasks)
{
    finishTyping();
    Document& document = page.document();
    if (format.needsMapping && refusesUnfinished(page))
        return;
    const SaveContext context{.opened = document.file(),
                              .clipPicked = format.holdsOneClip && document.character().clips.size() > 1};
    std::optional<std::string> picked;
    if (context.clipPicked) {
        const auto clip = chooseClip(page, format);
        if (!clip || !document.character().clips.contains(*clip))
            return;
        picked = document.character().clips[*clip].name;
    }
    if (const auto missing =
            missingFromExport(withOnlyClip(document.character(), picked), format.extension.toStdString(), context);
        !missing.empty()) {
        offerRelink(page, missing.front(), tasks);
        return;
    }
    if (format.askOptions != nullptr && !format.askOptions(document, &page))
        return;
    const auto file = chooseFileToWrite(&page, QObject::tr("Export"), format.name,
                                        suggestion(document, format.extension.toStdString()));
    if (!file)
        return;
    exportInBackground(page, tasks, *file,
                       [=](const Character& character, const Progress& progress) -> Result<Diagnostics> {
                           if (picked && !findClip(character, *picked))
                               return refusal("the clip '" + *picked + "' can no longer be made");
                           return saveCharacter(withOnlyClip(character, picked), *file, progress, context);
                       });
}

void packCharacter(CharacterPage& page, Tasks& tasks)
{
    finishTyping();
    const Document& document = page.document();
    if (refusesUnfinished(page))
        return;
    if (const auto missing = missingLinks(document.character()); !missing.empty()) {
        offerRelink(page, missing.front(), tasks);
        return;
    }
    if (const auto folder =
            chooseFolder(&page, QObject::tr("Pack for Crowds"), suggestion(document, gchaExtension).parent_path()))
        exportInBackground(page, tasks, *folder,
                           [folder, opened = document.file()](const Character& character, const Progress& progress) {
                               return packForCrowds(character, *folder, progress, {.opened = opened});
                           });
}

void exportCrowd(CharacterPage& page, Tasks& tasks)
{
    finishTyping();
    Document& document = page.document();
    const std::vector<std::string> selected = page.findChild<ClipActions*>()->selected();
    if (crowdClipsOf(document.character(), selected).empty()) {
        document.refuse({.cause = "a crowd needs clips: in Motion, select some or add behaviours"});
        return;
    }
    const fs::path beside = suggestion(document, usdaExtension);
    const auto file = chooseFileToWrite(&page, QObject::tr("Export Crowd"), QObject::tr("USD"),
                                        beside.parent_path() / beside.stem() += "_crowd.usda");
    if (!file)
        return;
    exportInBackground(
        page, tasks, *file, [=, opened = document.file()](const Character& character, const Progress& progress) {
            return onLevelGround(character, progress.step(0, 0))
                .and_then([&](const Character& level) {
                    return Crowd::create(level, crowdClipsOf(level, selected), *level.crowd, progress.step(0, 0.2));
                })
                .and_then([&](Crowd&& crowd) {
                    return saveCrowd(character, crowd, *file, progress.step(0.2, 1), {.opened = opened});
                });
        });
}

} // namespace rigwright
