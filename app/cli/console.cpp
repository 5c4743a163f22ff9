#include "app/cli/console.hpp"

#include <fmt/format.h>
#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>

#include <cstdio>
#include <iostream>
#include <mutex>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace rigwright::cli {
namespace {

/// Prints reports and, on a terminal, a percentage below them.
class Console {
public:
    explicit Console(std::size_t jobs) : m_shares(jobs) {}

    void advance(std::size_t job, double share)
    {
        if (!m_terminal)
            return;
        const std::scoped_lock lock(m_mutex);
        m_done += share - std::exchange(m_shares[job], share);
        const int percent = static_cast<int>(100 * m_done / static_cast<double>(m_shares.size()));
        if (std::exchange(m_percent, percent) != percent)
            std::cerr << fmt::format("{:3}%\r", percent);
    }

    void print(const Printout& report)
    {
        const std::scoped_lock lock(m_mutex);
        std::cerr << (m_terminal ? "    \r" : "") << report.messages;
        std::cout << report.results << std::flush;
        m_percent.reset();
    }

private:
    const bool m_terminal = isatty(fileno(stderr)) != 0;
    std::mutex m_mutex;
    std::vector<double> m_shares;
    double m_done = 0;
    std::optional<int> m_percent;
};

} // namespace

std::string messagesOn(const Diagnostics& diagnostics)
{
    std::string messages;
    for (const Diagnostic& each : diagnostics)
        messages += fmt::format("{}: {}\n", each.severity == Severity::Warning ? "warning" : "error", describe(each));
    return messages;
}

bool runInOrder(std::size_t jobs, const std::function<Printout(std::size_t, const Progress&)>& work)
{
    Console console(jobs);
    std::size_t started = 0;
    std::size_t failed = 0;
    const auto next = [&](tbb::flow_control& control) {
        if (started == jobs)
            control.stop();
        return started++;
    };
    const auto run = [&](std::size_t job) {
        const Progress progress([&](double share) { console.advance(job, share); }, {});
        // A thread that waits within its job would otherwise take up another, and hold both in memory.
        Printout printout = tbb::this_task_arena::isolate([&] { return work(job, progress); });
        progress.report(1);
        return printout;
    };
    const auto print = [&](const Printout& printout) {
        console.print(printout);
        failed += printout.failed ? 1 : 0;
    };
    tbb::parallel_pipeline(std::max<std::size_t>(jobs, 1),
                           tbb::make_filter<void, std::size_t>(tbb::filter_mode::serial_in_order, next) &
                               tbb::make_filter<std::size_t, Printout>(tbb::filter_mode::parallel, run) &
                               tbb::make_filter<Printout, void>(tbb::filter_mode::serial_in_order, print));
    if (jobs > 1)
        std::cerr << fmt::format("{} of {} files done\n", jobs - failed, jobs);
    if (!std::cout)
        std::cerr << "error: the report could not be written to standard output\n";
    return failed == 0 && std::cout;
}

} // namespace rigwright::cli
