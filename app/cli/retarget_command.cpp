#include "app/cli/motion_commands.hpp"
#include "app/cli/motions.hpp"
#include "core/base/paths.hpp"
#include "core/batch/motion_files.hpp"
#include "core/batch/report_page.hpp"
#include "core/io/character_files.hpp"
#include "core/io/save_character.hpp"
#include "core/rig/renumber.hpp"

#include <fmt/format.h>

#include <iostream>

namespace rigwright::cli {
namespace {

using Json = nlohmann::ordered_json;

void describeResult(const Retargeted& result, Account& account)
{
    Json& pairs = account.json["pairs"] = Json::array();
    for (const LimbPair& pair : result.pairs) {
        pairs.push_back({{"target", pair.target}, {"source", pair.source.empty() ? Json() : Json(pair.source)}});
        account.text +=
            fmt::format("  {:<16} {}\n", pair.target, pair.source.empty() ? "at rest" : "from " + pair.source);
    }
    Json& contacts = account.json["contacts"] = Json::object();
    for (const LegContacts& leg : result.contacts) {
        Json& spans = contacts[leg.leg] = Json::array();
        for (const ContactSpan& span : leg.spans)
            spans.push_back({span.from, span.to});
    }
    Json& touches = account.json["bodyContacts"] = Json::array();
    for (const BodyContact& contact : result.bodyContacts) {
        if (contact.spans.empty())
            continue;
        touches.push_back({{"part", contact.part},
                           {"section", nameOf(contact.touch.section)},
                           {"on", contact.touch.on.empty() ? Json() : Json(contact.touch.on)}});
        for (const ContactSpan& span : contact.spans)
            touches.back()["spans"].push_back({span.from, span.to});
    }
    const RetargetReport& report = result.report;
    account.json.update(Json{{"meanSlide", report.meanSlide},
                             {"worstSlide", report.worstSlide},
                             {"penetration", report.penetration},
                             {"meanReachError", report.meanReachError},
                             {"worstReachError", report.worstReachError},
                             {"skinInGround", report.skinInGround},
                             {"skinInBody", report.skinInBody}});
    account.text += fmt::format("  slide: {:.1f} mm/s on average, {:.1f} at worst\n"
                                "  ground penetration: {:.1f} mm\n"
                                "  skin: {:.1f} mm under the ground, arms {:.1f} mm in the body\n"
                                "  reach error: {:.1f} mm on average, {:.1f} at worst\n",
                                1000 * report.meanSlide, 1000 * report.worstSlide, 1000 * report.penetration,
                                1000 * report.skinInGround, 1000 * report.skinInBody, 1000 * report.meanReachError,
                                1000 * report.worstReachError);
}

void describeSummary(const ClipSummary& summary, Account& account)
{
    account.json.update(Json{{"duration", summary.seconds},
                             {"speed", summary.speed},
                             {"turn", summary.turnDegrees},
                             {"loop", summary.loops},
                             {"verdict", nameOf(summary.quality->verdict())}});
    account.text += fmt::format("  {}: {:.2f} m/s, turns {:.0f} degrees, {}\n", nameOf(summary.quality->verdict()),
                                summary.speed, summary.turnDegrees, summary.loops ? "loops" : "does not loop");
}

class RetargetRun {
public:
    RetargetRun(const Request& request, BatchPlan plan, const Performer& performer)
        : m_request(request), m_plan(std::move(plan)), m_performer(performer)
    {
        // The character may lie among its motions.
        const std::vector<std::filesystem::path> motions = findMotionFiles(performer.character(), request.inputs);
        std::erase_if(m_plan.jobs, [&](const Job& job) { return std::ranges::count(motions, job.input) == 0; });
        for (const std::filesystem::path& empty : motions | std::views::filter(isFolder))
            if (std::ranges::count(m_plan.jobs, empty, &Job::input) == 0)
                m_plan.jobs.push_back({empty});
        m_plan.linked.add(filesOf(performer.character()));
        for (const Job& job : m_plan.jobs) {
            m_plan.linked.add({job.input});
            if (!job.output.empty() && m_plan.jobs.size() > 1)
                m_names.claim(job.output, [](const auto&) { return true; });
        }
        m_lines.resize(m_plan.jobs.size());
    }

    /// `opening` goes with the first clip.
    ExitCode run(const Diagnostics& opening)
    {
        const bool done = runInOrder(m_plan.jobs.size(), [&](std::size_t job, const Progress& progress) {
            std::vector<Account> accounts = runJob(job, progress);
            if (Diagnostics& first = accounts.front().diagnostics; job == 0)
                first.insert(first.begin(), opening.begin(), opening.end());
            Printout printout;
            for (const Account& account : accounts)
                account.addTo(printout, m_request.json);
            return printout;
        });
        std::vector<ClipLine> lines;
        for (const std::vector<ClipLine>& some : m_lines)
            lines.insert(lines.end(), some.begin(), some.end());
        const Status page = m_request.report.empty() ? Status() : writeReportPage(std::move(lines), m_request.report);
        if (!page)
            std::cerr << messagesOn({page.error()});
        return done && page ? ExitCode::Done : ExitCode::BadInput;
    }

private:
    std::vector<Account> runJob(std::size_t index, const Progress& progress)
    {
        const Job& job = m_plan.jobs[index];
        const bool intoOneFile = m_request.allClips && job.output == m_request.output && !job.output.empty();
        std::mutex mutex;
        std::map<std::size_t, ClipSummary> summaries;
        std::map<std::size_t, Performed> gathered;
        std::vector<Account> accounts =
            m_performer.perform(job.input, progress, [&](Performed performed, Account& account) {
                const Retargeted& result = performed.result;
                const ClipSummary summary = summariseClip(m_performer.character(), result.clip, &result.report);
                describeResult(result, account);
                describeSummary(summary, account);
                performed.result = {.clip = result.clip};
                std::unique_lock lock(mutex);
                summaries[performed.place] = summary;
                if (intoOneFile)
                    gathered[performed.place] = performed;
                lock.unlock();
                return job.output.empty() || intoOneFile ? Status()
                                                         : write(jobFor(job, performed), {{0, performed}}, account);
            });
        if (!gathered.empty())
            accounts.back().note(write(job, gathered, accounts.back()), job.output);
        for (std::size_t place = 0; place < accounts.size(); ++place)
            m_lines[index].push_back({job.input, accounts[place].json.value("clip", ""),
                                      summaries.contains(place) ? std::optional(summaries[place]) : std::nullopt,
                                      accounts[place].diagnostics});
        return accounts;
    }

    /// A file's one clip takes its name. Several take their own, after the file's if there are other files.
    Job jobFor(const Job& job, const Performed& performed)
    {
        if (!m_request.allClips || performed.clipsInFile == 1)
            return job;
        const std::string prefix = m_plan.jobs.size() > 1 ? toUtf8(job.output.stem()) + '_' : "";
        const auto wanted = job.output.parent_path() /
                            pathFromUtf8(fileNameFrom(prefix + performed.result.clip.name) + extensionOf(job.output));
        return {job.input,
                m_names.claim(wanted, [&](const std::filesystem::path& file) { return !m_plan.linked.find(file); })};
    }

    Status write(const Job& job, const std::map<std::size_t, Performed>& performed, Account& account) const
    {
        Character character = m_performer.character();
        IndexedVector<ClipIndex, Clip> clips;
        for (const auto& [place, each] : performed)
            clips.add(each.result.clip);
        replaceClips(character, std::move(clips));
        FileSet inputs = m_plan.linked;
        inputs.add(performed.begin()->second.filesRead);
        std::error_code ignored; // Writing the file will say why it cannot be done.
        std::filesystem::create_directories(job.output.parent_path(), ignored);
        const SaveContext context{m_request.character, &inputs, job.sideFile, true};
        return saveCharacter(character, job.output, {}, context).and_then([&](const Diagnostics& losses) {
            account.tell(losses, m_request.character);
            account.json["output"] = toUtf8(job.output);
            account.text += fmt::format("  wrote {}\n", toUtf8(job.output));
            return m_plan.noteWritten(job);
        });
    }

    const Request& m_request;
    BatchPlan m_plan;
    const Performer& m_performer;
    FileNames m_names;
    std::vector<std::vector<ClipLine>> m_lines; ///< By job.
};

} // namespace

ExitCode runRetarget(const Request& request, BatchPlan plan)
{
    Account account;
    const auto performer = Performer::open(request, account);
    if (performer)
        return RetargetRun(request, std::move(plan), *performer).run(account.diagnostics);
    account.json["motion"] = toUtf8(request.inputs.front());
    account.tell({performer.error()}, request.character);
    return account.print(request.json);
}

} // namespace rigwright::cli
