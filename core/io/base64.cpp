#include "core/io/base64.hpp"

#include <array>

namespace rigwright {
namespace {

constexpr std::string_view base64Digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

} // namespace

std::string encodeBase64(std::string_view bytes)
{
    std::string text;
    text.reserve(bytes.size() / 3 * 4 + 4);
    std::uint32_t bits = 0;
    unsigned held = 0;
    for (const char byte : bytes) {
        bits = (bits << 8U) | static_cast<unsigned char>(byte);
        for (held += 8; held >= 6; held -= 6)
            text += base64Digits[(bits >> (held - 6)) & 63U];
    }
    if (held > 0)
        text += base64Digits[(bits << (6 - held)) & 63U];
    text.append((4 - text.size() % 4) % 4, '=');
    return text;
}

Result<std::string> decodeDataUri(std::string_view uri)
{
    constexpr std::string_view marker = ";base64,";
    const std::size_t start = uri.find(marker);
    if (start == std::string_view::npos)
        return refusal("its data is not in base64");
    std::array<int, 256> digits{};
    digits.fill(-1);
    for (int value = 0; const char letter : base64Digits)
        digits[static_cast<unsigned char>(letter)] = value++;
    std::string bytes;
    std::uint32_t bits = 0;
    unsigned held = 0;
    for (const char letter : uri.substr(start + marker.size())) {
        const int digit = digits[static_cast<unsigned char>(letter)];
        if (letter == '=' || letter == ' ' || letter == '\n' || letter == '\r')
            continue;
        if (digit < 0)
            return refusal("its base64 data is damaged");
        bits = (bits << 6U) | static_cast<std::uint32_t>(digit);
        held += 6;
        if (held >= 8) {
            held -= 8;
            bytes += static_cast<char>(bits >> held);
        }
    }
    return bytes;
}

} // namespace rigwright
