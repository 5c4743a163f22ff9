#include "core/io/open_character.hpp"

#include "core/base/paths.hpp"
#include "core/io/files.hpp"
#include "core/io/gcha/gcha.hpp"
#include "core/io/import/import_rig.hpp"
#include "core/io/mesh/read_mesh_file.hpp"
#include "core/io/project/project.hpp"
#include "core/io/save_character.hpp"
#include "core/io/svg/read_svg.hpp"
#include "core/mapping/auto_map.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace rigwright {
namespace {

bool isRig(const std::filesystem::path& file)
{
    return std::ranges::count(rigExtensions, extensionOf(file)) > 0;
}

} // namespace

Result<Opened> readCharacter(const std::filesystem::path& file, const Progress& progress)
{
    if (isRig(file))
        return importRig(file, progress);
    const std::string extension = extensionOf(file);
    if (extension == svgExtension)
        return readFile(file).and_then([&](const std::string& bytes) { return openSvgText(bytes, file, progress); });
    if (extension == objExtension)
        return openMeshAlone(file, progress);
    if (extension != projectExtension && extension != gchaExtension)
        return readableSize(file).and_then([&](std::uintmax_t) -> Result<Opened> {
            return failure({.file = file,
                            .cause = fmt::format("this kind of file cannot be opened, only {}",
                                                 fmt::join(openableExtensions(), ", "))});
        });
    const auto openText = extension == projectExtension ? openProjectText : openGchaText;
    return readFile(file).and_then([&](const std::string& bytes) { return openText(bytes, file, progress); });
}

Result<Opened> openCharacter(const std::filesystem::path& file, const Progress& progress)
{
    auto opened = readCharacter(file, progress.step(0, 0.95));
    if (progress.cancelled())
        return cancellation();
    if (opened && isRig(file) && opened->character.mapping.nodes.empty()) {
        for (Diagnostic& found : autoMap(opened->character)) {
            found.file = file;
            opened->warnings.push_back(std::move(found));
        }
    }
    progress.report(1);
    return opened;
}

std::vector<std::string_view> openableExtensions()
{
    std::vector<std::string_view> extensions{projectExtension, gchaExtension};
    std::ranges::copy(rigExtensions, std::back_inserter(extensions));
    extensions.push_back(svgExtension);
    return extensions;
}

} // namespace rigwright
