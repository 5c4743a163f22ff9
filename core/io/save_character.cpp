#include "core/io/save_character.hpp"

#include "core/base/paths.hpp"
#include "core/base/unicode.hpp"
#include "core/formats/bvh/write/write_bvh.hpp"
#include "core/formats/common/files.hpp"
#include "core/formats/exchange/texture_files.hpp"
#include "core/formats/fbx/write/write_fbx.hpp"
#include "core/formats/gcha/gcha.hpp"
#include "core/formats/gltf/write/write_glb.hpp"
#include "core/formats/hanim/write/write_x3d.hpp"
#include "core/formats/rigw/rigw.hpp"
#include "core/formats/usd/write_usda.hpp"
#include "core/io/character_files.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace rigwright {
namespace {

namespace fs = std::filesystem;

struct Save {
    const Character& character;
    const fs::path& file;
    const fs::path& sideFile;
    const Progress& progress;
    bool overItself;
};

/// The comments of a JSON text, each ending its line.
std::string commentsIn(std::string_view json)
{
    std::string comments;
    for (std::size_t length = 1; !json.empty(); json.remove_prefix(std::min(length, json.size())), length = 1) {
        if (json.starts_with('"')) {
            while (length < json.size() && json[length] != '"')
                length += json[length] == '\\' ? 2 : 1;
            ++length;
        } else if (json.starts_with("//") || json.starts_with("/*")) {
            length = json[1] == '/' ? json.find_first_of("\r\n") : std::min(json.find("*/", 2), json.size()) + 2;
            comments.append(json.substr(0, length)) += '\n';
        }
    }
    return comments;
}

Result<Diagnostics> saveProject(const Save& save)
{
    const std::string old = save.overItself ? decodeText(readFile(save.file).value_or("")) : "";
    const std::string comments = commentsIn(old);
    Diagnostics notes;
    if (!old.starts_with(comments))
        notes.push_back(warning({.file = save.file, .cause = "its comments are moved to the top of the file"}));
    return checkNotNewerProject(save.file)
        .and_then([&] { return projectText(save.character, save.file); })
        .and_then([&](const std::string& text) { return writeFileAtomically(save.file, comments + text); })
        .map([&] { return notes; });
}

template <auto Write>
Result<Diagnostics> saveAlone(const Save& save)
{
    return Write(save.character, save.file, save.progress);
}

struct Format {
    std::string_view extension;
    Result<Diagnostics> (*save)(const Save&);
};

constexpr std::array formats{
    Format{gchaExtension,
           [](const Save& save) { return saveGcha(save.character, save.file, save.sideFile, save.progress); }},
    Format{projectExtension, saveProject},
    Format{glbExtension, saveAlone<writeGlb>},
    Format{usdaExtension,
           [](const Save& save) { return writeUsda(save.character, save.file, save.sideFile, save.progress); }},
    Format{fbxExtension, saveAlone<writeFbx>},
    Format{bvhExtension, saveAlone<writeBvh>},
    Format{x3dExtension, saveAlone<writeX3d>},
    Format{vrmExtension, saveAlone<writeVrm>},
};

/// Runs `write` if the file may be replaced and the character is whole.
Result<Diagnostics> saveSafely(const Character& character, const fs::path& file, const Progress& progress,
                               const SaveContext& context, const std::function<Result<Diagnostics>(const Save&)>& write)
{
    const std::string extension = extensionOf(file);
    const bool isProject = extension == projectExtension;
    const fs::path& opened = context.opened.empty() ? character.source.file : context.opened;
    FileSet own;
    own.add(filesOf(character));
    own.add({opened});
    const bool overItself =
        (isProject || extension == gchaExtension) && extensionOf(opened) == extension && isSameFile(file, opened);
    const FileSet none;
    const FileSet& others = context.otherInputs ? *context.otherInputs : none;
    if (const Status spared =
            checkSpares(file, overItself ? none : own).and_then([&] { return checkSpares(file, others); });
        !spared)
        return failure(spared.error());

    if (const auto missing = missingFromExport(character, extension, context); !missing.empty())
        return failure(
            {.file = file,
             .cause = "not written, as it would lack part of the character: " + describe(missing[0].problem)});

    const auto isFree = [&](const fs::path& side) { return !own.find(side) && !others.find(side); };
    const bool planned = !context.sideFile.empty() && isFree(context.sideFile);
    return write({character, file, planned ? context.sideFile : sideFileFor(file, isFree), progress, overItself});
}

} // namespace

Result<Diagnostics> saveCharacter(const Character& character, const fs::path& file, const Progress& progress,
                                  const SaveContext& context)
{
    const auto* format = std::ranges::find(formats, extensionOf(file), &Format::extension);
    if (format == formats.end())
        return failure({.file = file,
                        .cause = fmt::format("this kind of file cannot be written, only {}",
                                             fmt::join(savableExtensions(), ", "))});
    return saveSafely(character, file, progress, context, format->save);
}

Result<Diagnostics> saveCrowd(const Character& character, Crowd& crowd, const fs::path& file, const Progress& progress,
                              const SaveContext& context)
{
    if (extensionOf(file) != usdaExtension)
        return failure({.file = file, .cause = "a crowd can only be written as .usda"});
    return saveSafely(character, file, progress, context, [&](const Save& save) {
        return writeCrowdUsda(character, crowd, file, save.sideFile, progress);
    });
}

fs::path sideFileFor(const fs::path& file, const std::function<bool(const fs::path&)>& isFree)
{
    if (extensionOf(file) == gchaExtension)
        return usableFileName(
            fs::path(file).replace_extension(fbxExtension),
            [&](const fs::path& other) { return isGeometryOf(file, other); }, isFree);
    if (extensionOf(file) != usdaExtension)
        return {};
    const auto isDirectory = [](const fs::path& other) {
        std::error_code absent;
        return fs::is_directory(other, absent);
    };
    return usableFileName(file.parent_path() / (identifierFrom(toUtf8(file.stem())) + "_textures"), isDirectory,
                          isFree);
}

std::vector<MissingLink> missingFromExport(const Character& character, std::string_view extension,
                                           const SaveContext& context)
{
    if (extension == projectExtension)
        return {};
    const bool isGcha = extension == gchaExtension; // It holds no clips, and may only name its meshes.
    // A .gcha whose geometry is on another machine is passed on as it is, but a project answers for all its links.
    const bool fromProject = extensionOf(context.opened) == projectExtension;
    return missingLinks(character, {.meshes = extension != bvhExtension,
                                    .geometry = !isGcha || fromProject || needsOwnGeometry(character),
                                    .everyClip = !isGcha && !context.clipPicked});
}

std::vector<std::string_view> savableExtensions()
{
    std::vector<std::string_view> extensions;
    std::ranges::transform(formats, std::back_inserter(extensions), &Format::extension);
    return extensions;
}

bool isSavable(std::string_view extension)
{
    return std::ranges::count(formats, extension, &Format::extension) > 0;
}

} // namespace rigwright
