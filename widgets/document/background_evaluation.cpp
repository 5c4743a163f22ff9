#include "widgets/document/background_evaluation.hpp"

#include "core/io/open_character.hpp"
#include "widgets/document/document.hpp"

namespace rigwright {

BackgroundEvaluation::BackgroundEvaluation(Document& document, Tasks& tasks, QObject* parent)
    : QObject(parent), m_document(document), m_task(tasks)
{
    m_soon.setSingleShot(true);
    m_soon.setInterval(std::chrono::milliseconds(100));
    connect(&m_soon, &QTimer::timeout, this, &BackgroundEvaluation::catchUp);
    connect(&document, &Document::changed, this, &BackgroundEvaluation::catchUp, Qt::QueuedConnection);
    m_soon.start();
}

void BackgroundEvaluation::catchUp()
{
    if (m_document.isPreviewing()) {
        m_soon.start(); // A drag that ends where it began sends no signal.
        return;
    }
    const std::size_t unmade = m_document.unmadeClips();
    m_mostUnmade = unmade == 0 ? 0 : std::max(m_mostUnmade, unmade);
    if (m_document.isFinished())
        return;
    const auto shareWith = [this](std::size_t left) {
        return 1 - static_cast<double>(left) / static_cast<double>(m_mostUnmade);
    };
    const double from = unmade == 0 ? 0 : shareWith(unmade);
    const double to = unmade > clipsInOneStep() ? shareWith(unmade - clipsInOneStep()) : 1;
    const auto stale = m_document.snapshot();
    m_task.run(
        unmade > 1 ? tr("Making clips: %1 to go").arg(unmade) : tr("Updating the character"),
        [stale, from, to](const Progress& progress) {
            progress.report(from);
            Character made = *stale;
            return finishEvaluating(made, progress.step(from, to), Effort::Step).map([&] { return std::move(made); });
        },
        [this, stale](const Result<Character>& made) {
            if (!made)
                m_document.refuse(made.error());
            else if (m_document.snapshot() == stale && !m_document.isPreviewing())
                m_document.finish(*made);
            else
                m_soon.start();
        });
}

} // namespace rigwright
