#include "core/base/progress.hpp"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <mutex>
#include <utility>
#include <vector>

namespace rigwright {

Progress::Progress(Listener listener, StopCheck shouldStop)
    : m_listener(std::move(listener)), m_shouldStop(std::move(shouldStop))
{
}

void Progress::report(double share) const
{
    if (m_listener)
        m_listener(std::clamp(share, 0.0, 1.0));
}

Progress Progress::step(double from, double to) const
{
    return {[whole = *this, from, to](double share) { whole.report(from + share * (to - from)); }, m_shouldStop};
}

void forEachInParallel(std::size_t count, const Progress& progress,
                       const std::function<void(std::size_t, const Progress&)>& work)
{
    std::mutex mutex;
    std::vector<double> shares(count);
    double done = 0;
    const auto one = [&](std::size_t index) {
        const auto addUp = [&](double share) {
            const std::scoped_lock lock(mutex);
            done += share - std::exchange(shares[index], share);
            progress.report(done / static_cast<double>(count));
        };
        if (progress.cancelled())
            return;
        // A thread that waits within its own work would otherwise take up another's, and hold both in memory.
        tbb::this_task_arena::isolate([&] { work(index, {addUp, [&] { return progress.cancelled(); }}); });
        addUp(1);
    };
    tbb::this_task_arena::isolate([&] { tbb::parallel_for(std::size_t{0}, count, one, tbb::simple_partitioner()); });
}

std::size_t clipsInOneStep()
{
    return 4 * static_cast<std::size_t>(std::max(tbb::this_task_arena::max_concurrency(), 2));
}

} // namespace rigwright
