#pragma once

#include "widgets/motion/errand.hpp"

#include <QTimer>

namespace rigwright {

struct Character;
class Document;

/// Makes the repertoire's clips again in the background, whichever edit or undo has left them stale.
class ClipKeeper : public QObject {
    Q_OBJECT

public:
    ClipKeeper(Document& document, Tasks& tasks, QObject* parent);

    /// Needed only after the user has cancelled the work.
    void catchUp();

private:
    Document& m_document;
    Errand m_errand;
    QTimer m_soon;
};

} // namespace rigwright
