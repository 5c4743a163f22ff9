#pragma once

#include "core/base/progress.hpp"

#include <atomic>
#include <cstdint>
#include <future>
#include <thread>

namespace rigwright {

struct Allowance {
    double processorSeconds = 0;
    double megabytes = 0;
};

/// While it lives, it holds this process to an allowance and writes its progress to standard output.
/// It ends the process when the time is up, or when nobody reads that output any more.
class ImportWatchdog {
public:
    explicit ImportWatchdog(const Allowance& least);
    ~ImportWatchdog();
    ImportWatchdog(const ImportWatchdog&) = delete;
    ImportWatchdog& operator=(const ImportWatchdog&) = delete;

    /// Adds what so many bytes of input may need.
    void allowFor(std::uintmax_t bytes);

    [[nodiscard]] Progress progress();

private:
    void watch(const std::future<void>& finished) const;

    double m_megabytes;
    std::atomic<double> m_processorSeconds;
    std::atomic<double> m_share = 0;
    std::promise<void> m_finished;
    std::thread m_watcher; ///< Last, so that it starts after the rest.
};

} // namespace rigwright
