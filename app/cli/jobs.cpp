#include "app/cli/jobs.hpp"

#include "core/base/paths.hpp"
#include "core/io/gltf/write_glb.hpp"
#include "core/io/open_character.hpp"
#include "core/io/save_character.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <map>
#include <set>

namespace rigwright::cli {
namespace {

namespace fs = std::filesystem;

bool isFolder(const fs::path& path)
{
    std::error_code ignored;
    return fs::is_directory(path, ignored);
}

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
void makeOutputsDistinct(std::vector<Job>& jobs)
{
    std::map<std::string, int> wanted;
    std::set<std::string> taken;
    for (const Job& job : jobs) {
        ++wanted[identityOf(job.output)];
        taken.insert(identityOf(job.input));
    }
    for (Job& job : jobs) {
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

Result<std::vector<Job>> jobForOneFile(const Request& request)
{
    const std::string extension = extensionOf(request.output);
    const auto fault = [&](std::string cause) { return failure({.file = request.output, .cause = std::move(cause)}); };
    if (request.command == Command::Ragdoll && extension != glbExtension)
        return fault("the fall can only be written as .glb; end a new folder's name with a slash");
    if (!isSavable(extension))
        return fault(fmt::format("cannot write {} files, only {}; end a new folder's name with a slash", extension,
                                 fmt::join(savableExtensions(), ", ")));
    if (request.inputs.size() > 1 || isFolder(request.inputs.front()))
        return fault("several files need a folder after -o, not one file");
    if (request.format && request.format != extension)
        return fault("its extension is not the one that --format asks for");
    return std::vector<Job>{{request.inputs.front(), request.output}};
}

} // namespace

Result<std::vector<Job>> planJobs(const Request& request)
{
    const fs::path& output = request.output;
    if (output.has_extension() && !isFolder(output))
        return jobForOneFile(request);

    std::vector<Job> jobs;
    const auto add = [&](const fs::path& input, fs::path name) {
        name.replace_extension(request.format.value_or(request.command == Command::Ragdoll ? ".glb" : ".gcha"));
        jobs.push_back({input, output.empty() ? output : output / name});
    };
    for (const fs::path& input : request.inputs) {
        const auto found = isFolder(input) ? openableFilesIn(input, output) : std::vector<fs::path>();
        if (found.empty())
            add(input, input.filename());
        for (const fs::path& file : found)
            add(file, file.lexically_relative(input));
    }
    if (!output.empty())
        makeOutputsDistinct(jobs);
    return jobs;
}

} // namespace rigwright::cli
