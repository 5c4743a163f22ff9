#include "core/io/open_character.hpp"

#include "core/base/paths.hpp"
#include "core/io/import/import_rig.hpp"
#include "core/mapping/auto_map.hpp"

namespace rigwright {

Result<Opened> readCharacter(const std::filesystem::path& file, const Progress& progress)
{
    return importRig(file, progress);
}

Result<Opened> openCharacter(const std::filesystem::path& file, const Progress& progress)
{
    auto opened = readCharacter(file, progress.step(0, 0.95));
    if (!opened)
        return opened;
    for (Diagnostic& found : autoMap(opened->character)) {
        found.file = file;
        opened->warnings.push_back(std::move(found));
    }
    progress.report(1);
    return opened;
}

std::vector<std::string_view> openableExtensions()
{
    return {rigExtensions.begin(), rigExtensions.end()};
}

} // namespace rigwright
