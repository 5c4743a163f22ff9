#include "core/io/read_sources.hpp"

#include "core/base/paths.hpp"
#include "core/formats/common/extensions.hpp"
#include "core/formats/import/child_process.hpp"
#include "core/formats/mesh/read_mesh_file.hpp"
#include "core/formats/rigw/rigw.hpp"
#include "core/io/open_character.hpp"
#include "core/io/relink_textures.hpp"
#include "core/motion/corrections.hpp"
#include "core/motion/recipes.hpp"
#include "core/project/evaluate.hpp"
#include "core/rig/renumber.hpp"
#include "core/skin/skin_settings.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace rigwright {
namespace {

// NOLINTNEXTLINE(misc-no-recursion): see `deepest`.
Result<std::shared_ptr<const Character>> readPerformer(const std::filesystem::path& file, const Project* corrected,
                                                       const Progress& progress)
{
    // Opening a project reads its performers, which may be projects. These are the ones that this thread is opening.
    thread_local std::vector<std::filesystem::path> opening;
    constexpr std::size_t deepest = 4;
    if (opening.size() >= deepest || std::ranges::count(opening, file) > 0)
        return failure({.file = file, .cause = "projects borrow this clip from each other in a ring, or too deeply"});
    opening.push_back(file);
    const std::shared_ptr<void> leave(nullptr, [](void*) { opening.pop_back(); });
    auto performer = openCharacter(file, progress).map([](Opened&& opened) { return std::move(opened.character); });
    if (performer && corrected != nullptr)
        performer = withCorrections(*corrected, performer->sources, progress.step(1, 1));
    return std::move(performer).map(
        [](Character&& read) { return std::make_shared<const Character>(std::move(read)); });
}

/// Adds the warnings of reading it to those of the project.
Status readRig(Opened& project, const Progress& progress)
{
    const std::filesystem::path& file = project.character.source.file;
    if (file.empty())
        return {};
    if (extensionOf(file) == projectExtension)
        return refusal("a project's source cannot be another project");
    return readCharacter(file, progress).map([&](const Opened& rig) {
        project.character.sources.rig = rig.character.sources.rig;
        bool relinked = false;
        for (const std::filesystem::path& folder : std::vector(project.character.source.textureFolders))
            relinked = relinkTextures(project.character, folder) || relinked;
        std::ranges::copy_if(rig.warnings, std::back_inserter(project.warnings), [&](const Diagnostic& each) {
            return !relinked || !each.place.starts_with("texture ") ||
                   !project.character.sources.rig->links.missingTextures.empty();
        });
    });
}

void readAddedMeshes(Opened& project, const Progress& progress)
{
    for (const AddedMesh& added : project.character.skin->addedMeshes) {
        auto& meshes = project.character.sources.meshes;
        if (meshes.contains(added.file))
            continue;
        const auto read = readMeshFile(added.file, progress);
        if (read)
            meshes[added.file] = read->content;
        std::ranges::copy(read ? read->warnings : Diagnostics{warning(read.error())},
                          std::back_inserter(project.warnings));
    }
}

void noteSourceFit(Opened& opened, const Result<Diagnostics>& fit, const std::filesystem::path& file)
{
    if (fit) {
        opened.warnings.insert(opened.warnings.begin(), fit->begin(), fit->end());
        return;
    }
    Diagnostic fault = fit.error();
    fault.file = opened.character.source.file;
    opened.warnings.push_back(
        warning({.file = file,
                 .place = "source",
                 .cause = fmt::format("there are no meshes or clips until it is relinked ({})", describe(fault))}));
}

/// A missing source and a clip that cannot be made have warnings of their own.
void warnOfLostRestClips(Opened& opened, const std::filesystem::path& file)
{
    const Character& character = opened.character;
    for (const auto& [clip, name] : restClipsOf(character))
        if (!character.sourceMissing && !character.clips.contains(clip) && findRecipe(character, name) == nullptr)
            opened.warnings.push_back(warning(
                {.file = file,
                 .place = "rest pose",
                 .cause = fmt::format("its clip '{}' is gone, so the pose stays as it is until that is back", name)}));
}

} // namespace

Result<Opened> openProjectText(std::string_view bytes, const std::filesystem::path& file, const Progress& progress,
                               Effort effort)
{
    auto opened = parseProject(bytes, file);
    if (!opened)
        return opened;
    Character& character = opened->character;
    const Status rig = readRig(*opened, progress.step(0, 0.5));
    readAddedMeshes(*opened, progress.step(0.5, 0.6));
    return readPerformers(character, character.sources, progress.step(0.6, 0.8), effort)
        .and_then([&] { return evaluate(character, character.sources, {}, effort, progress.step(0.8, 1)); })
        .map([&](Evaluated&& evaluated) {
            character = std::move(evaluated.character);
            noteSourceFit(*opened, rig.and_then([&] { return sourceFit(character); }), file);
            warnOfLostRestClips(*opened, file);
            return std::move(*opened);
        });
}

// NOLINTNEXTLINE(misc-no-recursion): `readPerformer` limits the depth.
Result<Character> withCorrections(const Project& corrected, const Sources& sources, const Progress& progress)
{
    Sources all = sources;
    return readPerformers(corrected, all, progress)
        .and_then([&] { return evaluate(corrected, all, {}, Effort::Whole, progress); })
        .and_then([](Evaluated&& evaluated) {
            return sourceFit(evaluated.character).map([&](const Diagnostics&) {
                return std::move(evaluated.character);
            });
        });
}

// NOLINTNEXTLINE(misc-no-recursion): `readPerformer` limits the depth.
Status readPerformers(const Project& project, Sources& sources, const Progress& progress, Effort effort)
{
    std::vector<const ClipRecipe*> unread;
    for (const ClipRecipe& recipe : project.repertoire->recipes)
        if (isBorrowed(recipe) && (effort == Effort::Whole || unread.size() < clipsInOneStep()) &&
            sources.performers.try_emplace(fileOf(recipe), cancellation()).second)
            unread.push_back(&recipe);
    const auto read = [&](const ClipRecipe& recipe, const Progress& own) { // NOLINT(misc-no-recursion)
        sources.performers.at(fileOf(recipe)) =
            readPerformer(performerFile(recipe), correctedSource(project, fileOf(recipe)), own);
    };
    // Projects stay on this thread, which is how a ring of them is found.
    const auto projects = std::ranges::partition(unread, [&](const ClipRecipe* recipe) {
        return extensionOf(recipe->file) != projectExtension && correctedSource(project, recipe->file) == nullptr;
    });
    forEachInParallel(unread.size() - projects.size(), progress,
                      [&](std::size_t index, const Progress& own) { read(*unread[index], own); });
    for (const ClipRecipe* recipe : projects)
        read(*recipe, progress.step(1, 1));
    return progress.cancelled() ? Status(cancellation()) : Status();
}

std::filesystem::path performerFile(const ClipRecipe& recipe)
{
    return programFolder().parent_path() / "share/rigwright/samples" / fileOf(recipe);
}

} // namespace rigwright
