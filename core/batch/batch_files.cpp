#include "core/batch/batch_files.hpp"

#include "core/base/paths.hpp"
#include "core/io/open_character.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <map>
#include <set>

namespace rigwright {
namespace {

namespace fs = std::filesystem;

/// Equal for two names of one file, also on a disk that ignores letter case.
std::string identityOf(const fs::path& path)
{
    std::error_code error;
    const fs::path resolved = fs::weakly_canonical(fs::absolute(path, error), error);
    std::string identity = toUtf8(error ? path : resolved);
    for (char& letter : identity)
        letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    return identity;
}

/// At any depth, but for hidden names and for an earlier run's output. A folder that cannot be listed is given as it
/// is, so that its job reports it.
std::vector<fs::path> openableFilesIn(const fs::path& top, const fs::path& outputFolder)
{
    const auto extensions = openableExtensions();
    std::vector<fs::path> files;
    for (std::vector<fs::path> waiting{top}; !waiting.empty();) {
        const fs::path folder = std::move(waiting.back());
        waiting.pop_back();
        std::error_code error;
        std::error_code ignored;
        for (fs::directory_iterator at(folder, error), end; !error && at != end; at.increment(error)) {
            const fs::path& path = at->path();
            if (toUtf8(path.filename()).starts_with('.'))
                continue;
            if (!isFolder(path)) {
                if (std::ranges::count(extensions, extensionOf(path)) > 0)
                    files.push_back(path);
            } else if (!at->is_symlink(ignored) && !fs::equivalent(path, outputFolder, ignored)) {
                waiting.push_back(path);
            }
        }
        if (error)
            files.push_back(folder);
    }
    std::ranges::sort(files);
    return files;
}

/// Where two would clash, "hero.fbx" and "hero.glb" give "hero_fbx.gcha" and "hero_glb.gcha", and then numbers.
void makeOutputsDistinct(std::vector<FileJob>& jobs)
{
    std::map<std::string, int> wanted;
    std::set<std::string> taken;
    for (const FileJob& job : jobs) {
        ++wanted[identityOf(job.output)];
        taken.insert(identityOf(job.input));
    }
    for (FileJob& job : jobs) {
        const std::string identity = identityOf(job.output);
        if (wanted[identity] == 1 && (identity == identityOf(job.input) || taken.insert(identity).second))
            continue;
        std::string stem = toUtf8(job.output.stem()) + extensionOf(job.input);
        if (job.input.has_extension())
            stem[stem.rfind('.')] = '_';
        const std::string extension = extensionOf(job.output);
        job.output.replace_filename(pathFromUtf8(stem + extension));
        for (int number = 2; wanted.contains(identityOf(job.output)) || !taken.insert(identityOf(job.output)).second;
             ++number)
            job.output.replace_filename(pathFromUtf8(fmt::format("{}_{}{}", stem, number, extension)));
    }
}

} // namespace

bool isFolder(const fs::path& path)
{
    std::error_code ignored;
    return fs::is_directory(path, ignored);
}

std::vector<FileJob> planBatch(std::span<const fs::path> inputs, const fs::path& outputFolder,
                               std::string_view extension)
{
    std::vector<FileJob> jobs;
    const auto add = [&](const fs::path& input, fs::path name) {
        jobs.push_back({input, outputFolder.empty() ? outputFolder : outputFolder / name.replace_extension(extension)});
    };
    for (const fs::path& input : inputs) {
        const auto found = isFolder(input) ? openableFilesIn(input, outputFolder) : std::vector<fs::path>();
        if (found.empty())
            add(input, input.filename());
        for (const fs::path& file : found)
            add(file, file.lexically_relative(input));
    }
    if (!outputFolder.empty())
        makeOutputsDistinct(jobs);
    return jobs;
}

} // namespace rigwright
