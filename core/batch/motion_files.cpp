#include "core/batch/motion_files.hpp"

#include "core/base/paths.hpp"
#include "core/batch/batch_files.hpp"
#include "core/formats/import/import_rig.hpp"
#include "core/io/open_character.hpp"
#include "core/motion/repertoire.hpp"

#include <algorithm>

namespace rigwright {

namespace fs = std::filesystem;

std::vector<fs::path> findMotionFiles(const Project& project, std::span<const fs::path> inputs)
{
    std::vector<fs::path> files;
    for (const fs::path& input : inputs) {
        const std::size_t before = files.size();
        if (isFolder(input))
            std::ranges::copy_if(openableFilesIn(input), std::back_inserter(files), [&](const fs::path& file) {
                return isFolder(file) || (std::ranges::count(rigExtensions, extensionOf(file)) > 0 &&
                                          !isSameFile(file, project.source.file));
            });
        if (files.size() == before)
            files.push_back(input);
    }
    return files;
}

Result<MotionFiles> readMotionFiles(const Project& project, std::span<const fs::path> inputs, const Progress& progress)
{
    FileSet borrowed;
    for (const ClipRecipe& recipe : project.repertoire->recipes)
        borrowed.add({recipe.file});
    std::vector<fs::path> files = findMotionFiles(project, inputs);
    std::erase_if(files,
                  [&](const fs::path& file) { return borrowed.find(file) && std::ranges::count(inputs, file) == 0; });

    std::vector<Result<Opened>> opened(files.size());
    forEachInParallel(files.size(), progress, [&](std::size_t index, const Progress& own) {
        opened[index] = isFolder(files[index]) ? refusal("no motion file can be found in this folder")
                                               : openCharacter(files[index], own);
    });
    if (progress.cancelled())
        return cancellation();
    MotionFiles motions;
    for (std::size_t index = 0; index < files.size(); ++index) {
        if (opened[index] && !opened[index]->character.clips.empty()) {
            motions.read.push_back(
                {files[index], std::make_shared<const Character>(std::move(opened[index]->character))});
            continue;
        }
        motions.failures.push_back(opened[index] ? Diagnostic{.cause = "it has no clips"} : opened[index].error());
        motions.failures.back().file = files[index];
    }
    return motions;
}

} // namespace rigwright
