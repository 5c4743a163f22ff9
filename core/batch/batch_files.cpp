#include "core/batch/batch_files.hpp"

#include "core/base/paths.hpp"
#include "core/base/text.hpp"
#include "core/batch/report_page.hpp"
#include "core/formats/exchange/texture_files.hpp"
#include "core/formats/gcha/gcha.hpp"
#include "core/io/character_files.hpp"
#include "core/io/open_character.hpp"
#include "core/io/save_character.hpp"

#include <fmt/format.h>

#include <algorithm>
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
    return lowerCase(toUtf8(error ? path : resolved));
}

std::vector<FileJob> findJobs(const BatchRequest& request)
{
    const fs::path& folder = request.outputFolder;
    std::vector<FileJob> jobs;
    const auto add = [&](const fs::path& input, fs::path name) {
        jobs.push_back({input, folder.empty() ? folder : folder / name.replace_extension(request.extension)});
    };
    for (const fs::path& input : request.inputs) {
        const auto found = isFolder(input) ? openableFilesIn(input, folder) : std::vector<fs::path>();
        if (found.empty())
            add(input, input.filename());
        for (const fs::path& file : found)
            add(file, file.lexically_relative(input));
    }
    return jobs;
}

FileSet inputsOf(const std::vector<FileJob>& jobs)
{
    FileSet inputs;
    for (const FileJob& job : jobs)
        inputs.add({job.input});
    return inputs;
}

FileSet linksOf(const std::vector<FileJob>& jobs, const fs::path& like)
{
    FileSet linked;
    linked.add({like});
    linked.add(filesNamedBy(like));
    for (const FileJob& job : jobs)
        linked.add(filesNamedBy(job.input));
    return linked;
}

/// Where two would clash, "hero.fbx" and "hero.glb" give "hero_fbx.gcha" and "hero_glb.gcha", and then numbers.
void nameOutputs(BatchPlan& plan)
{
    const FileSet inputs = inputsOf(plan.jobs);
    std::map<std::string, int> wanted;
    std::set<std::string> taken;
    for (const FileJob& job : plan.jobs) {
        ++wanted[identityOf(job.output)];
        taken.insert(identityOf(job.input));
    }
    const auto take = [&](const fs::path& file) {
        // A link to another kind of file may lead to a rig's texture or buffer, which only reading the rig would tell.
        const bool leadsElsewhere = extensionOf(pathFromUtf8(identityOf(file))) != extensionOf(file);
        return !leadsElsewhere && !inputs.find(file) && !plan.linked.find(file) &&
               taken.insert(identityOf(file)).second;
    };
    for (FileJob& job : plan.jobs) {
        const std::string extension = extensionOf(job.output);
        const bool savesProject =
            extension == projectExtension && isSameFile(job.input, job.output) && !plan.linked.find(job.output);
        if (wanted[identityOf(job.output)] == 1 && (savesProject || take(job.output)))
            continue;
        std::string stem = toUtf8(job.output.stem()) + extensionOf(job.input);
        if (job.input.has_extension())
            stem[stem.rfind('.')] = '_';
        job.output.replace_filename(pathFromUtf8(stem + extension));
        for (int number = 2; wanted.contains(identityOf(job.output)) || !take(job.output); ++number)
            job.output.replace_filename(pathFromUtf8(fmt::format("{}_{}{}", stem, number, extension)));
    }
    for (FileJob& job : plan.jobs) {
        job.sideFile = sideFileFor(job.output, [&](const fs::path& file) {
            return !inputs.find(file) && !plan.linked.find(file) && !taken.contains(identityOf(file));
        });
        if (!job.sideFile.empty())
            taken.insert(identityOf(job.sideFile));
    }
}

bool writesAmongInputs(const BatchRequest& request, const std::vector<FileJob>& jobs)
{
    const auto folderOf = [](const fs::path& file) { return identityOf(file.parent_path() / "file"); };
    std::set<std::string> folders;
    for (const fs::path& input : request.inputs)
        folders.insert(folderOf(isFolder(input) ? input / "file" : input));
    for (const FileJob& job : jobs)
        folders.insert(folderOf(job.input));
    return std::ranges::any_of(jobs, [&](const FileJob& job) { return folders.contains(folderOf(job.output)); });
}

/// The FBX files among the inputs that carry the mark of a .gcha beside them, each with that .gcha.
std::map<fs::path, fs::path> sideGeometryAmong(const std::vector<FileJob>& jobs)
{
    std::map<fs::path, fs::path> gchaFiles;
    const FileSet inputs = inputsOf(jobs);
    for (const FileJob& job : jobs)
        if (extensionOf(job.input) == gchaExtension)
            for (const fs::path& link : filesNamedBy(job.input))
                if (const auto input = inputs.find(link); input && isGeometryOf(job.input, link))
                    gchaFiles.emplace(*input, job.input);
    return gchaFiles;
}

/// Takes out the jobs for what was made from the other inputs, and returns those files that must not be replaced.
std::vector<fs::path> dropEarlierOutputs(BatchPlan& plan, const BatchRequest& request)
{
    const FileSet recorded = plan.record->outputsOf(inputsOf(plan.jobs));
    const auto gchaFiles = sideGeometryAmong(plan.jobs);
    const auto gchaFor = [](fs::path file) { return identityOf(file.replace_extension(gchaExtension)); };
    std::set<std::string> wanted;
    for (const FileJob& job : plan.jobs)
        if (extensionOf(job.input) != gchaExtension && !gchaFiles.contains(job.input))
            wanted.insert(gchaFor(job.input));
    FileSet marked;
    for (const auto& [geometry, gcha] : gchaFiles)
        if (wanted.contains(identityOf(gcha)))
            marked.add({geometry, request.extension == gchaExtension ? gcha : fs::path()});
    FileSet named;
    named.add(request.inputs);

    std::vector<FileJob> fresh;
    std::vector<fs::path> spared;
    for (const FileJob& job : plan.jobs) {
        const fs::path& file = job.input;
        const auto side = gchaFiles.find(file);
        const fs::path& whole = side == gchaFiles.end() ? file : side->second;
        // Only the record can tell that a file holds none of the user's work.
        if (recorded.find(file) && recorded.find(whole) && extensionOf(whole) == request.extension)
            continue; // This run writes it again.
        const bool earlier = recorded.find(file) || marked.find(file);
        if (!earlier || named.find(file) || extensionOf(file) == projectExtension)
            fresh.push_back(job);
        else if (extensionOf(whole) == gchaExtension)
            spared.push_back(file);
    }
    if (!fresh.empty())
        plan.jobs = std::move(fresh);
    return spared;
}

Result<BatchPlan> withReportChecked(BatchPlan plan, const fs::path& report)
{
    if (report.empty())
        return plan;
    for (const FileJob& job : plan.jobs)
        if (!job.output.empty() && identityOf(job.output) == identityOf(report))
            return failure({.file = report, .cause = "the report and an output cannot be one file"});
    return checkSpares(report, inputsOf(plan.jobs))
        .and_then([&] { return checkSpares(report, plan.linked); })
        .and_then([&] { return checkReportFile(report); })
        .map([&] { return std::move(plan); });
}

} // namespace

Status BatchPlan::noteWritten(const FileJob& job) const
{
    return record && !isSameFile(job.input, job.output) ? record->add(job.input, {job.output, job.sideFile}) : Status();
}

bool isFolder(const fs::path& path)
{
    std::error_code ignored;
    return fs::is_directory(path, ignored);
}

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
            } else if (!at->is_symlink(ignored) && !isSameFile(path, outputFolder)) {
                waiting.push_back(path);
            }
        }
        if (error)
            files.push_back(folder);
    }
    std::ranges::sort(files);
    return files;
}

fs::path FileNames::claim(const fs::path& wanted, const std::function<bool(const fs::path&)>& mayReplace)
{
    const std::scoped_lock lock(m_mutex);
    const fs::path file =
        usableFileName(wanted, mayReplace, [&](const fs::path& each) { return !m_taken.contains(identityOf(each)); });
    m_taken.insert(identityOf(file));
    return file;
}

Result<BatchPlan> planBatch(const BatchRequest& request)
{
    BatchPlan plan{.jobs = findJobs(request)};
    const bool writes = !request.outputFolder.empty();
    std::vector<fs::path> spared;
    if (writes && writesAmongInputs(request, plan.jobs)) {
        plan.record = std::make_unique<OutputRecord>(request.outputFolder);
        spared = dropEarlierOutputs(plan, request);
    }
    if (writes || !request.report.empty())
        plan.linked = linksOf(plan.jobs, request.like);
    plan.linked.add(spared);
    if (writes)
        nameOutputs(plan);
    return withReportChecked(std::move(plan), request.report);
}

Result<BatchPlan> planOneFile(const FileJob& job, const BatchRequest& request)
{
    return withReportChecked({.jobs = {job}, .linked = linksOf({job}, request.like)}, request.report);
}

} // namespace rigwright
