#include "tests/fuzz/fuzz_target.hpp"

#include <cstdint>
#include <filesystem>
#include <fstream>

// NOLINTBEGIN(readability-identifier-naming): libFuzzer looks for these names.

/// Puts the seeds in the corpus, which is the first folder on the command line.
extern "C" int LLVMFuzzerInitialize(const int* count, char*** words)
{
    for (int i = 1; i < *count; ++i) {
        const std::filesystem::path corpus = (*words)[i];
        if (!std::filesystem::is_directory(corpus))
            continue;
        for (int number = 0; const std::string& seed : rigwright::fuzz::seeds())
            std::ofstream(corpus / ("seed" + std::to_string(number++)), std::ios::binary) << seed;
        break;
    }
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size)
{
    rigwright::fuzz::parse({reinterpret_cast<const char*>(bytes), size});
    return 0;
}

// NOLINTEND(readability-identifier-naming)
