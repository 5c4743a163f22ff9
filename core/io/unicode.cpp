#include "core/io/unicode.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

namespace rigwright {
namespace {

using namespace std::string_view_literals;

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

} // namespace

std::string_view TextDecoder::detect(std::string_view start)
{
    struct Mark {
        std::string_view bytes;
        std::size_t unitBytes;
        bool bigEndian;
    };
    for (const Mark& mark : {Mark{"\xEF\xBB\xBF", 1, false}, Mark{"\xFF\xFE\0\0"sv, 4, false},
                             Mark{"\0\0\xFE\xFF"sv, 4, true}, Mark{"\xFF\xFE", 2, false}, Mark{"\xFE\xFF", 2, true}})
        if (start.starts_with(mark.bytes)) {
            m_unitBytes = mark.unitBytes;
            m_bigEndian = mark.bigEndian;
            return start.substr(mark.bytes.size());
        }
    // Every format here starts in ASCII, so without a mark the zeros among the first bytes tell the width.
    const auto zeros = start.size() < 4 ? 0 : std::ranges::count(start.substr(0, 4), '\0');
    constexpr std::array<std::size_t, 5> unitBytesByZeros{1, 1, 2, 4, 1};
    m_unitBytes = unitBytesByZeros[zeros];
    m_bigEndian = start.starts_with('\0');
    return start;
}

void TextDecoder::decode(std::string_view piece, std::string& text)
{
    if (m_unitBytes == 0)
        piece = detect(piece);
    if (m_unitBytes == 1) {
        text += piece;
        return;
    }
    for (const char byte : piece) {
        m_partialUnit += byte;
        if (m_partialUnit.size() < m_unitBytes)
            continue;
        char32_t unit = 0;
        for (std::size_t i = 0; i < m_unitBytes; ++i)
            unit = (unit << 8U) | static_cast<unsigned char>(m_partialUnit[m_bigEndian ? i : m_unitBytes - 1 - i]);
        m_partialUnit.clear();
        decodeUnit(unit, text);
    }
}

void TextDecoder::decodeUnit(char32_t unit, std::string& text)
{
    const char32_t high = std::exchange(m_highSurrogate, 0);
    if (high != 0 && unit >= 0xDC00 && unit < 0xE000) {
        appendUtf8(text, 0x10000 + ((high - 0xD800) << 10U) + (unit - 0xDC00));
        return;
    }
    if (high != 0)
        appendUtf8(text, replacement);
    if (unit >= 0xD800 && unit < 0xDC00)
        m_highSurrogate = unit;
    else
        appendUtf8(text, isCharacter(unit) ? unit : replacement);
}

std::string fromEightBitText(std::string_view bytes)
{
    return toValidUtf8(bytes, fromWindows1252);
}

std::string decodeText(std::string_view bytes)
{
    constexpr std::string_view mark = "\xEF\xBB\xBF";
    std::string text;
    TextDecoder().decode(bytes, text);
    text = fromEightBitText(text);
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
