#include "core/io/import/number_row.hpp"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace rigwright {
namespace {

template <class Number>
NumberRow scan(std::string_view line, std::span<Number> numbers, char decimalMark)
{
    const fast_float::parse_options options{fast_float::general, decimalMark};
    const char* const end = line.data() + line.size();
    std::size_t count = 0;
    for (const char* at = line.data();; ++count) {
        while (at != end && isBlank(*at))
            ++at;
        if (at == end)
            return {.count = count};
        Number value = 0;
        const auto [next, error] = fast_float::from_chars_advanced(at + (*at == '+' ? 1 : 0), end, value, options);
        // Fixed-width columns run together when a negative number fills its own.
        const bool ended = next == end || isBlank(*next) || *next == '-' || *next == '+';
        if (error != std::errc() || !ended || !std::isfinite(value)) [[unlikely]] {
            if (startsComment({at, end}))
                return {.count = count};
            const char* const wordEnd = std::find_if(at, end, isBlank);
            return {count, std::string(at, wordEnd), std::all_of(wordEnd, end, isBlank)};
        }
        if (count < numbers.size())
            numbers[count] = value;
        at = next;
    }
}

bool everyGapHasComma(std::string_view line)
{
    char before = ',';
    bool inGap = false;
    for (const char letter : line) {
        if (inGap && !isBlank(letter) && before != ',' && letter != ',')
            return false;
        inGap = isBlank(letter);
        before = inGap ? before : letter;
    }
    return true;
}

} // namespace

template <class Number>
NumberRow readNumberRow(std::string_view line, std::span<Number> numbers)
{
    if (NumberRow row = scan(line, numbers, '.'); row.badWord.empty())
        return row;
    if (NumberRow row = scan(line, numbers, ','); row.badWord.empty())
        return row;

    std::string plain = withPlainPunctuation(line);
    std::ranges::replace(plain, ';', ' ');
    if (numbers.size() > 1 && everyGapHasComma(plain))
        std::ranges::replace(plain, ',', ' ');
    return scan(plain, numbers, plain.find('.') == std::string::npos ? ',' : '.');
}

template NumberRow readNumberRow(std::string_view, std::span<float>);
template NumberRow readNumberRow(std::string_view, std::span<double>);

std::string withPlainPunctuation(std::string_view line)
{
    static constexpr std::array<std::pair<std::string_view, char>, 6> fancy{
        {{"\u00A0", ' '}, {"\u2009", ' '}, {"\u202F", ' '}, {"\u3000", ' '}, {"\u2212", '-'}, {"\xA0", ' '}}};
    std::string plain;
    while (!line.empty()) {
        const auto match = std::ranges::find_if(fancy, [&](const auto& each) { return line.starts_with(each.first); });
        plain += match == fancy.end() ? line.front() : match->second;
        line.remove_prefix(match == fancy.end() ? 1 : match->first.size());
    }
    return plain;
}

} // namespace rigwright
