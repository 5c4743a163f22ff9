#pragma once

#include <string>
#include <string_view>

namespace rigwright {

/// Turns UTF-16 and UTF-32 into UTF-8, piece by piece, and passes 8-bit text through. It drops a byte-order mark.
class TextDecoder {
public:
    /// The first piece tells the encoding, so it must hold at least four bytes unless it is the only one.
    void decode(std::string_view piece, std::string& text);

private:
    std::string_view detect(std::string_view start);
    void decodeUnit(char32_t unit, std::string& text);

    std::size_t m_unitBytes = 0; ///< 0 until the encoding is known.
    bool m_bigEndian = false;
    std::string m_partialUnit;
    char32_t m_highSurrogate = 0;
};

/// Keeps what is UTF-8, and takes each other byte for Windows-1252.
[[nodiscard]] std::string fromEightBitText(std::string_view bytes);

/// A text file's bytes as UTF-8 with no byte-order mark. They may be UTF-8, UTF-16 or UTF-32, marked or not;
/// what is none of these is taken for Windows-1252.
[[nodiscard]] std::string decodeText(std::string_view bytes);

/// With U+FFFD for each byte that is not part of a UTF-8 character.
[[nodiscard]] std::string repairUtf8(std::string_view text);

/// The line that holds this byte, counted from 1. A line ends in LF, CR LF or CR.
[[nodiscard]] std::size_t lineAt(std::string_view text, std::size_t offset);

} // namespace rigwright
