#include "app/importer/import_watchdog.hpp"

#include "core/formats/import/wire.hpp"

#include <uv.h>

#include <chrono>
#include <cstdio>

#ifndef _WIN32
#include <sys/resource.h>
#endif

namespace rigwright {
namespace {

// Real rigs take about a twentieth of this time. A compressed mesh with many blend shapes comes nearest the memory.
constexpr double secondsPerMegabyte = 2;
constexpr double megabytesPerMegabyte = 200;
constexpr double megabyte = 1024 * 1024;

/// Allocations past the limit fail. AddressSanitizer maps terabytes, so it cannot live with one.
void limitMemory([[maybe_unused]] double megabytes)
{
#ifdef _WIN32
    static const HANDLE job = CreateJobObjectW(nullptr, nullptr);
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limit{};
    limit.BasicLimitInformation.LimitFlags =
        JOB_OBJECT_LIMIT_PROCESS_MEMORY | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
    limit.ProcessMemoryLimit = static_cast<SIZE_T>(megabytes * megabyte);
    SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limit, sizeof(limit));
    AssignProcessToJobObject(job, GetCurrentProcess());
#elif !defined(__SANITIZE_ADDRESS__)
    const rlimit noCoreFile{};
    setrlimit(RLIMIT_CORE, &noCoreFile);
    rlimit limit{};
    getrlimit(RLIMIT_DATA, &limit);
    limit.rlim_cur = std::min(static_cast<rlim_t>(megabytes * megabyte), limit.rlim_max);
    setrlimit(RLIMIT_DATA, &limit);
#endif
}

/// On Windows, `std::clock` would count the time spent waiting too.
double processorSecondsUsed()
{
    uv_rusage_t usage{};
    uv_getrusage(&usage);
    return static_cast<double>(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           static_cast<double>(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

} // namespace

ImportWatchdog::ImportWatchdog(const Allowance& least)
    : m_megabytes(least.megabytes),
      m_processorSeconds(least.processorSeconds),
      m_watcher([this, finished = m_finished.get_future()] { watch(finished); })
{
    limitMemory(m_megabytes);
}

ImportWatchdog::~ImportWatchdog()
{
    m_finished.set_value();
    m_watcher.join();
}

void ImportWatchdog::allowFor(std::uintmax_t bytes)
{
    const double size = static_cast<double>(bytes) / megabyte;
    m_processorSeconds += secondsPerMegabyte * size;
    m_megabytes += megabytesPerMegabyte * size;
    limitMemory(m_megabytes);
}

Progress ImportWatchdog::progress()
{
    return {[this](double share) { m_share = share; }, {}};
}

void ImportWatchdog::watch(const std::future<void>& finished) const
{
    // Processor time decides, so that a busy machine refuses no file. Counting beats also ends a deadlock, and
    // unlike a clock it stands still while the machine sleeps.
    constexpr std::chrono::duration<double> beat(0.1);
    constexpr double slowestMachine = 30;
    for (int beats = 0;; ++beats) {
        if (processorSecondsUsed() > m_processorSeconds || beats * beat.count() > slowestMachine * m_processorSeconds)
            std::_Exit(wire::exitOutOfTime);
        std::fputc(static_cast<int>(m_share * wire::fullProgress), stdout);
        if (std::fflush(stdout) != 0)
            std::_Exit(EXIT_FAILURE);
        if (finished.wait_for(beat) == std::future_status::ready)
            return;
    }
}

} // namespace rigwright
