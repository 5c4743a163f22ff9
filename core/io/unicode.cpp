#include "core/io/unicode.hpp"

#include <algorithm>
#include <bit>

namespace rigwright {
namespace {

constexpr char32_t replacement = 0xFFFD;

bool isCharacter(char32_t code)
{
    return code < 0xD800 || (code > 0xDFFF && code <= 0x10FFFF);
}

void appendUtf8(std::string& text, char32_t code)
{
    if (code < 0x80) {
        text += static_cast<char>(code);
        return;
    }
    const unsigned following = 1U + (code >= 0x800 ? 1U : 0U) + (code >= 0x10000 ? 1U : 0U);
    text += static_cast<char>((0xFF80U >> following) | (code >> (6 * following)));
    for (unsigned left = following; left-- > 0;)
        text += static_cast<char>(0x80U | ((code >> (6 * left)) & 0x3FU));
}

/// The bytes in the UTF-8 character that `text` starts with; 0 if it starts with none.
std::size_t characterLength(std::string_view text)
{
    const auto lead = static_cast<unsigned char>(text.front());
    const auto length = static_cast<std::size_t>(std::countl_one(lead));
    if (length == 0)
        return 1;
    if (length < 2 || length > 4 || length > text.size())
        return 0;
    char32_t code = lead & (0x7FU >> length);
    for (const char byte : text.substr(1, length - 1))
        code = (code << 6U) | (static_cast<unsigned char>(byte) & 0x3FU);
    std::string shortest;
    appendUtf8(shortest, code);
    return isCharacter(code) && text.starts_with(shortest) && shortest.size() == length ? length : 0;
}

/// Keeps what is UTF-8, and turns each other byte into the character that `substitute` gives.
std::string toValidUtf8(std::string_view bytes, char32_t (*substitute)(unsigned char))
{
    std::string text;
    text.reserve(bytes.size());
    while (!bytes.empty()) {
        const std::size_t length = characterLength(bytes);
        if (length == 0)
            appendUtf8(text, substitute(static_cast<unsigned char>(bytes.front())));
        text += bytes.substr(0, length);
        bytes.remove_prefix(std::max<std::size_t>(length, 1));
    }
    return text;
}

char32_t fromWindows1252(unsigned char byte)
{
    constexpr std::u32string_view unlikeLatin1 = U"€\uFFFD‚ƒ„…†‡ˆ‰Š‹Œ\uFFFDŽ\uFFFD\uFFFD‘’“”•–—˜™š›œ\uFFFDžŸ";
    return byte < 0xA0 ? unlikeLatin1[byte - 0x80U] : byte;
}

std::string fromWide(std::string_view bytes, std::size_t width, bool bigEndian)
{
    const auto unitAt = [&](std::size_t at) {
        char32_t unit = 0;
        for (std::size_t i = 0; i < width; ++i)
            unit = (unit << 8U) | static_cast<unsigned char>(bytes[at + (bigEndian ? i : width - 1 - i)]);
        return unit;
    };
    std::string text;
    for (std::size_t at = 0; at + width <= bytes.size(); at += width) {
        char32_t code = unitAt(at);
        if (code >> 10U == 0x36 && at + 2 * width <= bytes.size() && unitAt(at + width) >> 10U == 0x37) {
            at += width;
            code = 0x10000 + ((code & 0x3FFU) << 10U) + (unitAt(at) & 0x3FFU);
        }
        appendUtf8(text, isCharacter(code) ? code : replacement);
    }
    return text;
}

std::string decodeWithMark(std::string_view bytes)
{
    // Without a mark, the zeros in the first character give the width: every format here starts in ASCII.
    const auto zero = [&](std::size_t at) { return at < bytes.size() && bytes[at] == 0; };
    if (zero(0) && zero(1))
        return fromWide(bytes, 4, true);
    if (zero(2) && zero(3))
        return fromWide(bytes, 4, false);
    if (zero(0) || bytes.starts_with("\xFE\xFF"))
        return fromWide(bytes, 2, true);
    if (zero(1) || bytes.starts_with("\xFF\xFE"))
        return fromWide(bytes, 2, false);
    return toValidUtf8(bytes, fromWindows1252);
}

} // namespace

std::string decodeText(std::string_view bytes)
{
    constexpr std::string_view mark = "\xEF\xBB\xBF";
    std::string text = decodeWithMark(bytes);
    std::size_t start = 0;
    while (std::string_view(text).substr(start).starts_with(mark))
        start += mark.size();
    return text.erase(0, start);
}

std::string repairUtf8(std::string_view text)
{
    return toValidUtf8(text, [](unsigned char) { return replacement; });
}

std::size_t lineAt(std::string_view text, std::size_t offset)
{
    std::size_t line = 1;
    for (std::size_t at = 0; at < std::min(offset, text.size()); ++at)
        if (text[at] == '\n' || (text[at] == '\r' && !text.substr(at).starts_with("\r\n")))
            ++line;
    return line;
}

} // namespace rigwright
