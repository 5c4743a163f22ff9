#pragma once

#include "widgets/document/document.hpp"

#include <QTimer>
#include <QWidget>

namespace rigwright {

/// A widget that shows part of a document. It refreshes once after any run of changes, and only while it is visible,
/// so a control may start an edit without being rebuilt in the middle of its own signal.
class Panel : public QWidget {
    Q_OBJECT

public:
    explicit Panel(Document& document, QWidget* parent = nullptr);

protected:
    virtual void refresh() = 0;
    void requestRefresh();
    void showEvent(QShowEvent* event) override;

    [[nodiscard]] Document& document() const { return m_document; }
    [[nodiscard]] const Character& character() const { return m_document.character(); }

private:
    Document& m_document;
    QTimer m_soon;
};

} // namespace rigwright
