#include "core/io/open_character.hpp"

#include "core/base/paths.hpp"
#include "core/formats/common/extensions.hpp"
#include "core/formats/common/files.hpp"
#include "core/formats/gcha/gcha.hpp"
#include "core/formats/import/import_rig.hpp"
#include "core/formats/mesh/read_mesh_file.hpp"
#include "core/formats/svg/read_svg.hpp"
#include "core/io/read_sources.hpp"
#include "core/mapping/detect/auto_map.hpp"
#include "core/project/evaluate.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace rigwright {
namespace {

bool isRig(const std::filesystem::path& file)
{
    return std::ranges::count(rigExtensions, extensionOf(file)) > 0;
}

Result<Opened> readByExtension(const std::filesystem::path& file, const Progress& progress, Effort effort)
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
    return readFile(file).and_then([&](const std::string& bytes) {
        return extension == projectExtension ? openProjectText(bytes, file, progress, effort)
                                             : openGchaText(bytes, file, progress);
    });
}

} // namespace

Result<Opened> readCharacter(const std::filesystem::path& file, const Progress& progress, Effort effort)
{
    return readByExtension(file, progress, effort).and_then([&](Opened&& opened) {
        return reevaluate(opened.character, effort).map([&] { return std::move(opened); });
    });
}

Status finishEvaluating(Character& character, const Progress& progress, Effort effort)
{
    Character read = character;
    return readPerformers(read, read.sources, progress.step(0, 0.3), effort)
        .and_then([&] { return reevaluate(read, effort, progress.step(0.3, 1)); })
        .map([&] { character = std::move(read); });
}

Result<Opened> openCharacter(const std::filesystem::path& file, const Progress& progress, Effort effort)
{
    auto opened = readCharacter(file, progress.step(0, 0.95), effort);
    if (progress.cancelled())
        return cancellation();
    if (opened && isRig(file) && opened->character.mapping.nodes.empty()) {
        for (Diagnostic& found : autoMap(opened->character)) {
            found.file = file;
            opened->warnings.push_back(std::move(found));
        }
        std::ignore = reevaluate(opened->character);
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
