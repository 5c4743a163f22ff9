#pragma once

#include "core/base/diagnostic.hpp"

#include <QWidget>

class QListWidget;

namespace rigwright {

class Document;

/// What blocks an export, what is doubtful, and what was repaired or left out. A click selects the bone or node.
class ProblemsPanel : public QWidget {
    Q_OBJECT

public:
    explicit ProblemsPanel(Document& document, QWidget* parent = nullptr);

    /// Shows and hides the panel. Its text and icon sum up what is in it.
    [[nodiscard]] QAction* toggle() const { return m_toggle; }

private:
    void refill();
    void select(const Diagnostic& problem);

    Document& m_document;
    QListWidget* m_list;
    QAction* m_toggle;
    QAction* m_clearNotes;
    Diagnostics m_listed;
};

} // namespace rigwright
