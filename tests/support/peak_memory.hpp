#pragma once

#include <fstream>
#include <string>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace rigwright::test {

/// Starts the peak again from what is in use now. Only Linux can, so elsewhere the peak reads 0.
inline void resetPeakMemory()
{
#ifdef __GLIBC__
    malloc_trim(0);
#endif
    std::ofstream("/proc/self/clear_refs") << 5;
}

/// What is allocated now. Only glibc's own allocator tells, so elsewhere and under a sanitizer it reads 0.
inline double heapMegabytes()
{
#ifdef __GLIBC__
    const auto heap = mallinfo2();
    return static_cast<double>(heap.uordblks + heap.hblkhd) / 1e6;
#else
    return 0;
#endif
}

inline double peakMegabytes()
{
    std::ifstream status("/proc/self/status");
    double kibibytes = 0;
    for (std::string word; status >> word;)
        if (word == "VmHWM:")
            status >> kibibytes;
    return kibibytes * 1024 / 1e6;
}

} // namespace rigwright::test
