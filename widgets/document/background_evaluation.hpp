#pragma once

#include "widgets/document/latest_task.hpp"

#include <QTimer>

namespace rigwright {

class Document;

/// Finishes on another thread whatever part of the document's evaluation was too slow for the window's. Clips come
/// a few at a time, so that the first can be used at once, and an edit meanwhile wastes little.
class BackgroundEvaluation : public QObject {
    Q_OBJECT

public:
    BackgroundEvaluation(Document& document, Tasks& tasks, QObject* parent);

    /// Needed only after the user has cancelled the work.
    void catchUp();

private:
    Document& m_document;
    LatestTask m_task;
    QTimer m_soon;
    std::size_t m_mostUnmade = 0; ///< Since the document was last finished.
};

} // namespace rigwright
