#include "core/batch/map_folder.hpp"

#include "core/batch/batch_files.hpp"
#include "core/batch/map_like.hpp"
#include "core/io/character_files.hpp"
#include "core/io/open_character.hpp"
#include "core/io/save_character.hpp"
#include "core/project/fixes.hpp"
#include "core/project/validate.hpp"

namespace rigwright {
namespace {

RigSummary mapOneFile(const FileJob& job, const FolderBatch& batch, const BatchPlan& plan, const Character* approved,
                      const Progress& progress)
{
    const Progress reading = progress.step(0, 0.7);
    auto opened = approved ? readCharacter(job.input, reading) : openCharacter(job.input, reading);
    if (!opened)
        return summarise(job.input, nullptr, {opened.error()});
    Character& character = opened->character;
    Diagnostics& said = opened->warnings;
    const auto note = [&](const Result<Diagnostics>& outcome) {
        std::ranges::copy(outcome ? *outcome : Diagnostics{outcome.error()}, std::back_inserter(said));
    };
    if (approved)
        note(mapLike(character, *approved));
    if (batch.fix && !hasErrors(said))
        note(fixAll(character).and_then([&](const auto&) { return finishEvaluating(character); }).map([] {
            return Diagnostics();
        }));
    if (!hasErrors(said) && (batch.extension == projectExtension || !hasErrors(validate(character)))) {
        std::error_code ignored; // Writing the file will say why it cannot be done.
        std::filesystem::create_directories(job.output.parent_path(), ignored);
        note(saveCharacter(character, job.output, progress.step(0.7, 1),
                           {.opened = job.input, .otherInputs = &plan.linked, .sideFile = job.sideFile})
                 .and_then(
                     [&](const Diagnostics& losses) { return plan.noteWritten(job).map([&] { return losses; }); }));
    }
    return summarise(job.input, &character, std::move(said));
}

} // namespace

Result<std::vector<RigSummary>> mapFolder(const FolderBatch& batch, const Progress& progress)
{
    auto plan = planBatch({{batch.folder}, batch.outputFolder, batch.extension, batch.like, batch.reportFile()});
    if (!plan)
        return failure(plan.error());
    const std::vector<FileJob>& jobs = plan->jobs;
    if (jobs.front().input == batch.folder)
        return failure({.file = batch.folder, .cause = "no rig, project or .gcha can be found in this folder"});
    std::optional<Character> approved;
    if (!batch.like.empty()) {
        auto opened = openCharacter(batch.like, progress.step(0, 0));
        if (!opened)
            return failure(opened.error());
        approved = std::move(opened->character);
        plan->linked.add(filesOf(*approved));
    }

    std::vector<RigSummary> rigs(jobs.size());
    forEachInParallel(jobs.size(), progress, [&](std::size_t job, const Progress& own) {
        try {
            rigs[job] = mapOneFile(jobs[job], batch, *plan, approved ? &*approved : nullptr, own);
        } catch (const std::exception& error) { // Such as running out of memory, which must not end a batch.
            rigs[job] = summarise(jobs[job].input, nullptr, {{.cause = error.what()}});
        }
    });
    if (progress.cancelled())
        return cancellation();
    sortWorstFirst(rigs);
    return writeReportPage(rigs, batch.reportFile()).map([&] { return std::move(rigs); });
}

} // namespace rigwright
