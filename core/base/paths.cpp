#include "core/base/paths.hpp"

#include "core/base/text.hpp"

namespace rigwright {

std::string toUtf8(const std::filesystem::path& path)
{
    const std::u8string text = path.generic_u8string();
    return {text.begin(), text.end()};
}

std::filesystem::path pathFromUtf8(std::string_view text)
{
    return std::u8string(text.begin(), text.end());
}

std::string extensionOf(const std::filesystem::path& path)
{
    return lowerCase(toUtf8(path.extension()));
}

std::string fileNameFrom(std::string_view name)
{
    constexpr std::size_t mostBytes = 150;
    std::size_t length = std::min(name.size(), mostBytes);
    while (length < name.size() && (static_cast<unsigned char>(name[length]) & 0xC0U) == 0x80)
        ++length;
    std::string fit(name.empty() ? "_" : name.substr(0, length));
    for (char& letter : fit)
        if (static_cast<unsigned char>(letter) < ' ' ||
            std::string_view(R"(<>:"/\|?*)").find(letter) != std::string_view::npos)
            letter = '_';
    if (fit.back() == '.' || fit.back() == ' ')
        fit.back() = '_';
    const std::string word = lowerCase(fit.substr(0, fit.find('.')));
    const bool isPort =
        word.size() == 4 && (word.starts_with("com") || word.starts_with("lpt")) && word[3] >= '0' && word[3] <= '9';
    return word.empty() || isPort || word == "con" || word == "prn" || word == "aux" || word == "nul" ? '_' + fit : fit;
}

} // namespace rigwright
