#include "widgets/sketch/step_notes.hpp"

#include "widgets/document/document.hpp"

#include <algorithm>
#include <map>

namespace rigwright {

StepNotes::StepNotes(Document& document) : m_document(document)
{
    connect(&document.undoStack(), &QUndoStack::indexChanged, this, &StepNotes::followHistory);
}

void StepNotes::add(const Diagnostics& notes)
{
    if (notes.empty())
        return;
    const QUndoStack& history = m_document.undoStack();
    if (history.index() > 0)
        m_entries.push_back({history.command(history.index() - 1), notes});
    m_document.addNotes(notes);
}

void StepNotes::followHistory()
{
    if (m_entries.empty())
        return;
    const QUndoStack& history = m_document.undoStack();
    std::map<const QUndoCommand*, bool> isDone;
    for (int i = 0; i < history.count(); ++i)
        isDone[history.command(i)] = i < history.index();
    std::erase_if(m_entries, [&](const Entry& entry) { return !isDone.contains(entry.step); });
    for (Entry& entry : m_entries) {
        const bool done = isDone[entry.step];
        if (std::exchange(entry.shown, done) == done)
            continue;
        if (done)
            m_document.addNotes(entry.notes);
        else
            withdraw(entry.notes);
    }
}

void StepNotes::withdraw(const Diagnostics& notes)
{
    Diagnostics others = m_document.notes();
    std::erase_if(others, [&](const Diagnostic& note) { return std::ranges::find(notes, note) != notes.end(); });
    m_document.clearNotes();
    m_document.addNotes(others);
}

} // namespace rigwright
