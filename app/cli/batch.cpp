#include "app/cli/batch.hpp"

#include "app/cli/console.hpp"
#include "app/cli/report.hpp"
#include "core/batch/report_page.hpp"
#include "core/io/character_files.hpp"
#include "core/io/open_character.hpp"

#include <iostream>

namespace rigwright::cli {

ExitCode runBatch(const Request& request, BatchPlan plan)
{
    const std::vector<Job>& jobs = plan.jobs;
    std::optional<Character> like;
    if (!request.like.empty()) {
        auto opened = openCharacter(request.like);
        std::cerr << messagesOn(opened ? opened->warnings : Diagnostics{opened.error()});
        if (!opened)
            return ExitCode::BadInput;
        like = std::move(opened->character);
        plan.linked.add(filesOf(*like));
    }
    std::vector<RigSummary> summaries(jobs.size());
    const bool done = runInOrder(jobs.size(), [&](std::size_t index, const Progress& progress) {
        const Job& job = jobs[index];
        const Outcome outcome = runJob(request, plan, job, like ? &*like : nullptr, progress);
        if (!request.report.empty())
            summaries[index] =
                summarise(job.input, outcome.character ? &*outcome.character : nullptr, outcome.diagnostics);
        return Printout{.results = (request.json ? jsonReport : textReport)(request.command, job, outcome),
                        .messages = messagesOn(outcome.diagnostics),
                        .failed = hasErrors(outcome.diagnostics)};
    });
    const Status page = request.report.empty() ? Status() : writeReportPage(std::move(summaries), request.report);
    if (!page)
        std::cerr << messagesOn({page.error()});
    return done && page ? ExitCode::Done : ExitCode::BadInput;
}

} // namespace rigwright::cli
