#include "core/io/save_character.hpp"

#include "core/base/paths.hpp"
#include "core/io/bvh/write_bvh.hpp"
#include "core/io/fbx/write_fbx.hpp"
#include "core/io/files.hpp"
#include "core/io/gcha/gcha.hpp"
#include "core/io/gltf/write_glb.hpp"
#include "core/io/hanim/write/write_x3d.hpp"
#include "core/io/project/project.hpp"
#include "core/io/usd/write_usda.hpp"
#include "core/motion/make_clips.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace rigwright {
namespace {

namespace fs = std::filesystem;

Result<Diagnostics> saveProject(const Character& character, const fs::path& file, const Progress&)
{
    return checkNotNewerProject(file)
        .and_then([&] { return projectText(character, file); })
        .and_then([&](const std::string& text) { return writeFileAtomically(file, text); })
        .map([] { return Diagnostics(); });
}

/// For a format that bakes no motion.
template <auto Save>
Result<Diagnostics> unbaked(const Character& character, const fs::path& file, const Progress& progress, DefaultRoll)
{
    return Save(character, file, progress);
}

struct Format {
    std::string_view extension;
    Result<Diagnostics> (*save)(const Character&, const fs::path&, const Progress&, DefaultRoll);
};

constexpr std::array formats{
    Format{gchaExtension, unbaked<saveGcha>}, Format{projectExtension, unbaked<saveProject>},
    Format{glbExtension, writeGlb},           Format{usdaExtension, writeUsda},
    Format{fbxExtension, writeFbx},           Format{bvhExtension, writeBvh},
    Format{x3dExtension, writeX3d},
};

} // namespace

Result<Diagnostics> saveCharacter(const Character& character, const fs::path& file, const Progress& progress,
                                  DefaultRoll roll)
{
    const std::string extension = extensionOf(file);
    // The source holds a project's only meshes and clips. A .gcha that was opened may be written back, as it loses
    // nothing.
    if (std::error_code absent; extension != gchaExtension && fs::equivalent(file, character.source.file, absent))
        return failure({.file = file, .cause = "this is the character's own source; choose another name"});
    const Result<Character> fresh = extension == projectExtension ? character : withFreshClips(character, progress);
    for (const Format& format : formats)
        if (format.extension == extension)
            return fresh.and_then([&](const Character& saved) { return format.save(saved, file, progress, roll); });
    return failure(
        {.file = file,
         .cause = fmt::format("this kind of file cannot be written, only {}", fmt::join(savableExtensions(), ", "))});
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
