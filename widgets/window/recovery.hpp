#pragma once

#include <QDir>
#include <QLockFile>
#include <QObject>
#include <QThreadPool>

#include <filesystem>
#include <memory>
#include <vector>

namespace rigwright {

class Document;

/// Keeps a copy of each modified character on disk, so that a crash loses only the last moment's work.
/// Each running editor has a locked folder of its own; a folder whose editor has died is an orphan.
class Recovery : public QObject {
    Q_OBJECT

public:
    struct Orphan {
        std::filesystem::path autosave; ///< An ordinary project.
        std::filesystem::path original; ///< The file that its tab had open. Empty if it was never saved.
        QString title;
    };

    explicit Recovery(QObject* parent = nullptr);
    ~Recovery() override;

    /// Autosaves `document` while it is modified, and removes the copy when it is saved or closed.
    void watch(Document& document);

    /// What crashed editors left. It is locked against other editors, and stays on disk until it is discarded.
    [[nodiscard]] std::vector<Orphan> claimOrphans();
    /// Only after any autosave that is already due, so that restored work is never without a copy.
    void discard(const Orphan& orphan);

    /// Returns when every write that has been asked for is on disk.
    void flush() { m_writer.waitForDone(); }

private:
    void autosave(Document& document, const std::filesystem::path& file);
    void removeLater(const std::filesystem::path& autosave);

    QDir m_folder;
    std::vector<std::pair<QDir, std::unique_ptr<QLockFile>>> m_locked; ///< This editor's folder, then claimed ones.
    int m_watched = 0;
    QThreadPool m_writer; ///< One thread, so that writes and removals keep their order.
};

} // namespace rigwright
