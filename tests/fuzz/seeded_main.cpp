// fuzz_NAME [RUNS]: gives a target the same mutations of its seeds on every run and machine.

#include "tests/fuzz/fuzz_target.hpp"

#include <array>
#include <random>

namespace {

/// Numbers at the edges of common types, and the punctuation of the formats.
constexpr std::array<std::string_view, 20> oddWords{"0",     "-1",     "65536", "4294967295", "9223372036854775807",
                                                    "1e308", "1e-320", "nan",   "null",       "\"",
                                                    "{",     "}",      "[",     "]",          "<",
                                                    ">",     ",",      "\n",    "\r",         "\xFF\xFF\xFF\x7F"};

void mutate(std::string& bytes, std::mt19937& random)
{
    const auto below = [&](std::size_t count) { return static_cast<std::size_t>(random()) % count; };
    const std::size_t at = below(bytes.size() + 1);
    const std::string_view word = oddWords[below(oddWords.size())];
    // Changing a whole number keeps the syntax sound, and so reaches the checks that lie behind it.
    const std::size_t number = std::min(bytes.find_first_of("0123456789", at), bytes.size());
    const std::size_t digits = bytes.find_first_not_of("0123456789.", number) - number;
    switch (below(8)) {
    case 0:
        bytes.resize(at);
        break;
    case 1:
        bytes.erase(at, 1 + below(40));
        break;
    case 2:
        bytes.insert(at, bytes.substr(below(bytes.size() + 1), 1 + below(200)));
        break;
    case 3:
        bytes.replace(at, word.size(), word);
        break;
    case 4:
        bytes.replace(at, 1, 1, static_cast<char>(below(256)));
        break;
    case 5:
        bytes.replace(number, digits, word);
        break;
    default:
        bytes.replace(number, digits, std::to_string(below(12)));
    }
}

} // namespace

int main(int count, char** words)
{
    using namespace rigwright::fuzz;
    const long runs = count > 1 ? std::strtol(words[1], nullptr, 10) : 3000;
    const std::vector<std::string> starts = seeds();
    require(!starts.empty(), "the target has a seed");
    for (const std::string& seed : starts)
        require(parse(seed), "every seed is valid");

    long taken = 0;
    for (long run = 0; run < runs; ++run) {
        std::mt19937 random(static_cast<unsigned>(run));
        std::string bytes = starts[random() % starts.size()];
        for (auto changes = 1 + random() % 3; changes > 0; --changes)
            mutate(bytes, random);
        taken += parse(bytes) ? 1 : 0;
    }
    std::printf("%ld of %ld mutations were read, and the rest refused\n", taken, runs);
}
