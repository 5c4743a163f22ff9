#pragma once

#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

namespace rigwright::fuzz {

/// Small valid inputs for the mutations to start from.
[[nodiscard]] std::vector<std::string> seeds();

/// Gives `bytes` to the parser, and returns whether it took them. A crash, a hang or a failed `require` is a bug.
bool parse(std::string_view bytes);

inline void require(bool holds, const char* claim)
{
    if (holds)
        return;
    std::fprintf(stderr, "does not hold: %s\n", claim);
    std::abort();
}

} // namespace rigwright::fuzz
