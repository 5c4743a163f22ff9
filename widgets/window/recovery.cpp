#include "widgets/window/recovery.hpp"

#include "core/base/paths.hpp"
#include "core/formats/common/files.hpp"
#include "core/io/save_character.hpp"
#include "widgets/common/text.hpp"
#include "widgets/document/document.hpp"

#include <QJsonDocument>
#include <QPointer>
#include <QStandardPaths>
#include <QTimer>
#include <QUuid>

namespace rigwright {
namespace {

namespace fs = std::filesystem;

constexpr std::chrono::milliseconds autosaveDelay(1500);

QDir recoveryRoot()
{
    return QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/recovery";
}

/// Null if a living editor holds the folder.
std::unique_ptr<QLockFile> lock(const QDir& folder)
{
    auto file = std::make_unique<QLockFile>(folder.filePath("lock"));
    file->setStaleLockTime(0); // Only a dead owner frees it, never age.
    return file->tryLock() ? std::move(file) : nullptr;
}

fs::path originNote(fs::path autosave)
{
    return autosave.replace_extension(".origin");
}

} // namespace

Recovery::Recovery(QObject* parent)
    : QObject(parent), m_folder(recoveryRoot().filePath(QUuid::createUuid().toString(QUuid::Id128)))
{
    m_writer.setMaxThreadCount(1);
    m_folder.mkpath(".");
    m_locked.emplace_back(m_folder, lock(m_folder));
}

Recovery::~Recovery()
{
    flush();
    for (auto& [folder, held] : m_locked) {
        held.reset();
        folder.rmdir(folder.absolutePath()); // Fails, as it should, while it holds anything.
    }
}

void Recovery::watch(Document& document)
{
    const fs::path file = toPath(m_folder.filePath(QString::number(++m_watched) + toQt(projectExtension)));
    auto* due = new QTimer(&document);
    due->setSingleShot(true);
    // Edits do not restart it, so steady work is saved too.
    const auto schedule = [due] {
        if (!due->isActive())
            due->start(autosaveDelay);
    };
    connect(&document, &Document::changed, due, schedule);
    connect(&document, &Document::titleChanged, this, [this, &document, file] { autosave(document, file); });
    connect(due, &QTimer::timeout, this, [this, &document, file] { autosave(document, file); });
    connect(&document, &QObject::destroyed, this, [this, file] { removeLater(file); });
    autosave(document, file);
}

void Recovery::autosave(Document& document, const fs::path& file)
{
    if (!document.isModified()) {
        removeLater(file);
        return;
    }
    m_writer.start(
        [this, file, character = document.snapshot(), original = document.file(), owner = QPointer(&document)] {
            const auto saved = writeFileAtomically(originNote(file), toUtf8(original)).and_then([&] {
                return saveCharacter(*character, file);
            });
            if (saved)
                return;
            const Diagnostic note = warning(
                {.place = "autosave", .cause = fromPath(file.parent_path()).toStdString() + ' ' + saved.error().cause});
            QMetaObject::invokeMethod(this, [owner, note] {
                if (owner)
                    owner->addNotes({note});
            });
        });
}

void Recovery::removeLater(const fs::path& autosave)
{
    m_writer.start([autosave] {
        std::error_code ignored;
        fs::remove(autosave, ignored);
        fs::remove(originNote(autosave), ignored);
    });
}

std::vector<Recovery::Orphan> Recovery::claimOrphans()
{
    std::vector<Orphan> orphans;
    for (const QFileInfo& entry : recoveryRoot().entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot, QDir::Time)) {
        const QDir folder(entry.filePath());
        auto held = lock(folder);
        if (!held)
            continue;
        m_locked.emplace_back(folder, std::move(held));
        for (const QFileInfo& project : folder.entryInfoList({'*' + toQt(projectExtension)}, QDir::Files)) {
            const fs::path autosave = toPath(project.filePath());
            const fs::path original = pathFromUtf8(readFile(originNote(autosave)).value_or(""));
            const auto unsaved = [&] {
                const auto saved = QJsonDocument::fromJson(QByteArray::fromStdString(readFile(autosave).value_or("")));
                return tr("%1 (never saved)").arg(saved["name"].toString());
            };
            orphans.push_back({autosave, original, original.empty() ? unsaved() : fromPath(original.filename())});
        }
    }
    return orphans;
}

void Recovery::discard(const Orphan& orphan)
{
    removeLater(orphan.autosave);
}

} // namespace rigwright
