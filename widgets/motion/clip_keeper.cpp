#include "widgets/motion/clip_keeper.hpp"

#include "core/motion/make_clips.hpp"
#include "widgets/document/document.hpp"

namespace rigwright {

ClipKeeper::ClipKeeper(Document& document, Tasks& tasks, QObject* parent)
    : QObject(parent), m_document(document), m_errand(tasks)
{
    m_soon.setSingleShot(true);
    m_soon.setInterval(std::chrono::milliseconds(100));
    connect(&m_soon, &QTimer::timeout, this, &ClipKeeper::catchUp);
    connect(&document, &Document::changed, this, &ClipKeeper::catchUp, Qt::QueuedConnection);
    m_soon.start();
}

void ClipKeeper::catchUp()
{
    if (m_document.isPreviewing()) {
        m_soon.start(); // A drag that ends where it began sends no signal.
        return;
    }
    if (!hasStaleClips(m_document.character()))
        return;
    const auto stale = m_document.snapshot();
    m_errand.run(
        tr("Making clips"),
        [stale](const Progress& progress) {
            Character made = *stale;
            return makeClips(made, progress).map([&] { return std::move(made); });
        },
        [this, stale](Result<Character> made) {
            if (!made)
                m_document.refuse(made.error());
            else if (m_document.snapshot() == stale && !m_document.isPreviewing())
                m_document.amend(std::move(*made));
            else
                m_soon.start();
        });
}

} // namespace rigwright
