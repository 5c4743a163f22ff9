#pragma once

#include "core/motion/clip_summary.hpp"
#include "widgets/document/latest_task.hpp"

#include <map>

namespace rigwright {

/// The summaries of a character's clips, measured in the background and kept while a clip stays the same.
class ClipSummaries : public QObject {
    Q_OBJECT

public:
    explicit ClipSummaries(Tasks& tasks) : m_task(tasks) {}

    void follow(const std::shared_ptr<const Character>& character);
    /// Null until it has been measured.
    [[nodiscard]] const ClipSummary* find(const Clip& clip) const;

signals:
    void measured();

private:
    using Summaries = std::map<std::shared_ptr<const Motion>, ClipSummary>;

    LatestTask m_task;
    std::shared_ptr<const Character> m_character;
    Summaries m_summaries;
};

} // namespace rigwright
