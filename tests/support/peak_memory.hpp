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
