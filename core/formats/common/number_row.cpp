#include "core/formats/common/number_row.hpp"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>

namespace rigwright {
namespace {

/// The short way for what capture systems write, such as "-12.3456" and then a blank. Up to 15 digits and their power
/// of ten are exact as doubles, so one division rounds rightly. Returns the number's end, or null for anything else.
const char* readPlainDecimal(const char* at, const char* end, char decimalMark, double& value)
{
    static constexpr std::array powers{1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                       1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
    const int negative = static_cast<int>(*at == '-'); // As a number, since no branch on it can be predicted.
    at += negative;
    std::uint64_t digits = 0;
    const auto readDigits = [&] {
        const char* const first = at;
        for (; at != end && *at >= '0' && *at <= '9'; ++at)
            digits = 10 * digits + static_cast<std::uint64_t>(*at - '0');
        return static_cast<std::size_t>(at - first);
    };
    const std::size_t whole = readDigits();
    std::size_t decimals = 0;
    if (at != end && *at == decimalMark) {
        ++at;
        decimals = readDigits();
    }
    if (whole == 0 || whole + decimals >= powers.size() || (at != end && !isBlank(*at)))
        return nullptr;
    value = static_cast<double>(static_cast<std::int64_t>(digits)) / powers[decimals] * (1 - 2 * negative);
    return at;
}

template <class Number>
NumberRow scan(std::string_view line, std::span<Number> numbers, char decimalMark)
{
    const fast_float::parse_options options{fast_float::chars_format::general, decimalMark};
    const char* const end = line.data() + line.size();
    std::size_t count = 0;
    for (const char* at = line.data();; ++count) {
        while (at != end && isBlank(*at))
            ++at;
        if (at == end)
            return {.count = count};
        if (double plain = 0; const char* const next = readPlainDecimal(at, end, decimalMark, plain)) [[likely]] {
            if (count < numbers.size())
                numbers[count] = static_cast<Number>(plain);
            at = next;
            continue;
        }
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
        std::pair<std::string_view, char> match{line.substr(0, 1), line.front()};
        for (const auto& each : fancy)
            if (line.starts_with(each.first))
                match = each;
        plain += match.second;
        line.remove_prefix(match.first.size());
    }
    return plain;
}

} // namespace rigwright
