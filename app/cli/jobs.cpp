#include "app/cli/jobs.hpp"

#include "core/base/paths.hpp"
#include "core/formats/gltf/write/write_glb.hpp"
#include "core/io/save_character.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace rigwright::cli {
namespace {

namespace fs = std::filesystem;

Result<Job> jobForOneFile(const Request& request)
{
    const std::string extension = extensionOf(request.output);
    const auto fault = [&](std::string cause) { return failure({.file = request.output, .cause = std::move(cause)}); };
    if (request.command == Command::Ragdoll && extension != glbExtension)
        return fault("the fall can only be written as .glb; end a new folder's name with a slash");
    if (const auto known = request.command == Command::Retarget ? motionExtensions() : savableExtensions();
        std::ranges::count(known, extension) == 0)
        return fault(fmt::format("cannot write {} files, only {}; end a new folder's name with a slash", extension,
                                 fmt::join(known, ", ")));
    if (request.inputs.size() > 1 || isFolder(request.inputs.front()))
        return fault("several files need a folder after -o, not one file");
    if (request.format && request.format != extension)
        return fault("its extension is not the one that --format asks for");
    return Job{request.inputs.front(), request.output};
}

} // namespace

std::vector<std::string_view> motionExtensions()
{
    std::vector<std::string_view> extensions = savableExtensions();
    std::erase(extensions, projectExtension);
    std::erase(extensions, gchaExtension);
    return extensions;
}

Result<BatchPlan> planJobs(const Request& request)
{
    const fs::path& output = request.output;
    const bool retargets = request.command == Command::Retarget;
    const BatchRequest batch{
        request.inputs, output,
        request.format.value_or(retargets || request.command == Command::Ragdoll ? ".glb" : ".gcha"),
        retargets ? request.character : request.like, request.report};
    if (output.has_extension() && !isFolder(output))
        return jobForOneFile(request).and_then([&](const Job& job) { return planOneFile(job, batch); });
    return planBatch(batch);
}

} // namespace rigwright::cli
