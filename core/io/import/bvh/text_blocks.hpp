#pragma once

#include "core/io/unicode.hpp"

#include <cstdint>
#include <iosfwd>

namespace rigwright {

/// Reads a text file of any encoding a block at a time, so that a long one is never in memory whole.
class TextBlocks {
public:
    TextBlocks(std::istream& stream, std::size_t blockBytes);

    /// Whole lines of 8-bit text that end in line feeds, but for the file's last. Empty at the end.
    [[nodiscard]] std::string next();

    [[nodiscard]] std::uintmax_t bytesRead() const { return m_bytesRead; }

private:
    std::istream& m_stream;
    TextDecoder m_decoder;
    std::string m_raw;
    std::string m_partialLine;
    std::uintmax_t m_bytesRead = 0;
};

} // namespace rigwright
