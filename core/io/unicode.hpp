#pragma once

#include <string>
#include <string_view>

namespace rigwright {

/// A text file's bytes as UTF-8 with no byte-order mark. They may be UTF-8, UTF-16 or UTF-32, marked or not;
/// what is none of these is taken for Windows-1252.
[[nodiscard]] std::string decodeText(std::string_view bytes);

/// With U+FFFD for each byte that is not part of a UTF-8 character.
[[nodiscard]] std::string repairUtf8(std::string_view text);

/// The line that holds this byte, counted from 1. A line ends in LF, CR LF or CR.
[[nodiscard]] std::size_t lineAt(std::string_view text, std::size_t offset);

} // namespace rigwright
