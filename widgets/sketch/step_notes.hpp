#pragma once

#include "core/base/diagnostic.hpp"

#include <QObject>

class QUndoCommand;

namespace rigwright {

class Document;

/// Keeps the warnings of an edit among the document's notes only while that edit is not undone.
class StepNotes : public QObject {
public:
    explicit StepNotes(Document& document);

    /// These belong to the edit that was just made.
    void add(const Diagnostics& notes);

private:
    struct Entry {
        const QUndoCommand* step = nullptr;
        Diagnostics notes;
        bool shown = true;
    };

    void followHistory();
    void withdraw(const Diagnostics& notes);

    Document& m_document;
    std::vector<Entry> m_entries;
};

} // namespace rigwright
