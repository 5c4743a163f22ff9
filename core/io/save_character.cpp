#include "core/io/save_character.hpp"

#include <algorithm>

namespace rigwright {

Result<Diagnostics> saveCharacter(const Character&, const std::filesystem::path& file, const Progress&)
{
    return failure({.file = file, .cause = "no format with this extension can be written"});
}

std::vector<std::string_view> savableExtensions()
{
    return {};
}

bool isSavable(std::string_view extension)
{
    return std::ranges::count(savableExtensions(), extension) > 0;
}

} // namespace rigwright
