#pragma once

#include <functional>

namespace rigwright {

/// How long work says how far it is, and learns that it should stop. The default reports nothing and never stops.
class Progress {
public:
    /// Both may be called from several threads at once. The listener takes the share done, from 0 to 1.
    using Listener = std::function<void(double)>;
    using StopCheck = std::function<bool()>;

    Progress() = default;
    Progress(Listener listener, StopCheck shouldStop);

    void report(double share) const;
    [[nodiscard]] bool cancelled() const { return m_shouldStop && m_shouldStop(); }

    /// For one step of the work, whose own 0 to 1 covers `from` to `to` of the whole.
    [[nodiscard]] Progress step(double from, double to) const;

private:
    Listener m_listener;
    StopCheck m_shouldStop;
};

/// Calls `work` with each number below `count`, on every core, and adds up their progress. Once that is cancelled, no
/// more are begun.
void forEachInParallel(std::size_t count, const Progress& progress,
                       const std::function<void(std::size_t, const Progress&)>& work);

/// How long a caller can wait. What would take longer is left as it was, and reported as unfinished.
enum class Effort {
    Quick, ///< About a frame.
    Step,  ///< A few seconds: all but the clips after the first `clipsInOneStep` slow ones.
    Whole,
};

[[nodiscard]] std::size_t clipsInOneStep();

} // namespace rigwright
