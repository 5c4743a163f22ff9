#include "core/batch/report_page.hpp"

#include "core/base/paths.hpp"
#include "core/batch/skeleton_drawing.hpp"
#include "core/character/character.hpp"
#include "core/formats/common/files.hpp"
#include "core/mapping/detect/readings.hpp"
#include "core/project/validate.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace rigwright {
namespace {

constexpr std::string_view pageHead = R"(<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8"/><meta name="viewport" content="width=device-width"/>
<title>Rigwright batch report</title>
<style>
:root { color-scheme: light dark; --line: #8884; --warn: #d08a00; --fail: #e0483a }
body { font: 14px/1.45 system-ui, sans-serif; max-width: 1240px; margin: 2em auto; padding: 0 1em }
section { display: grid; grid-template-columns: 1fr 1fr; gap: 1.5em; border-top: 1px solid var(--line); padding: 1em 0 }
h2 { font-size: 1.1em; margin: 0; overflow-wrap: anywhere } p, ul { margin: .4em 0 } ul { padding-left: 1.2em }
h2 span { font-weight: normal; margin-left: .6em } .failed span, .error { color: var(--fail) }
table { border-collapse: collapse; width: 100% } th, td { text-align: left; padding: .3em .8em .3em 0; vertical-align: top }
tr { border-top: 1px solid var(--line) } td ul { margin: 0 } .good { color: #4caf7d } .bad { color: var(--fail) }
.doubt span, td.doubtful { color: var(--warn) } text { font-size: 10px; fill: #888 }
path { fill: none; stroke: #4caf7d; stroke-width: 2; stroke-linecap: round }
.left { stroke: #3f97f0 } .right { stroke: #ec6053 } .unmapped { stroke: #8887; stroke-width: 1 }
.doubtful { stroke: var(--warn); stroke-width: 3.5 }
</style></head><body>
<h1>Rigwright batch report</h1>
)";

std::string itemsOn(const Diagnostics& diagnostics, const std::filesystem::path& file)
{
    std::string items;
    for (Diagnostic each : diagnostics) {
        if (each.file == file)
            each.file.clear();
        items += fmt::format(R"(<li class="{}">{}</li>)", each.severity == Severity::Error ? "error" : "warning",
                             asMarkupText(describe(each)));
    }
    return items;
}

std::string rowOn(const ClipLine& clip)
{
    const ClipSummary summary = clip.summary.value_or(ClipSummary());
    const ClipQuality quality = summary.quality.value_or(ClipQuality());
    const bool failed = hasErrors(clip.diagnostics);
    const std::string figures =
        !clip.summary
            ? R"(<td colspan="6"></td>)"
            : fmt::format("<td>{:.2f}</td><td>{:.2f}</td><td>{}</td><td>{}</td><td>{:.1f}</td><td>{:.0f}</td>",
                          summary.seconds, summary.speed, std::lround(summary.turnDegrees),
                          summary.loops ? "yes" : "no", 1000 * quality.slide, 1000 * quality.penetration);
    return fmt::format(R"(<tr><td class="{}">{}</td><td>{}</td><td>{}</td>{}<td><ul>{}</ul></td></tr>)"
                       "\n",
                       failed ? "bad" : nameOf(quality.verdict()), failed ? "failed" : nameOf(quality.verdict()),
                       asMarkupText(toUtf8(clip.file)), asMarkupText(clip.name), figures,
                       itemsOn(clip.diagnostics, clip.file));
}

Status writePage(const std::string& body, const std::filesystem::path& file)
{
    return checkReportFile(file).and_then([&] {
        std::error_code ignored; // Writing the file will say why it cannot be done.
        std::filesystem::create_directories(file.parent_path(), ignored);
        return writeFileAtomically(file, std::string(pageHead) + body + "</body></html>\n");
    });
}

std::string sectionOn(const RigSummary& rig)
{
    std::string_view kind = "sound";
    std::string verdict;
    if (hasErrors(rig.diagnostics)) {
        kind = "failed";
        verdict = kind;
    } else if (rig.isDoubtful()) {
        kind = "doubt";
        verdict = fmt::format("needs a look, {:.0f}% sure", std::floor(100 * rig.confidence));
    }
    return fmt::format(
        R"(<section class="{}"><div><h2>{}<span>{}</span></h2><p>{}</p><ul>{}</ul></div><div>{}</div></section>)"
        "\n",
        kind, asMarkupText(toUtf8(rig.file)), verdict, rig.bodyPlan, itemsOn(rig.diagnostics, rig.file), rig.drawing);
}

} // namespace

bool RigSummary::isDoubtful() const
{
    return confidence < Assessment::doubtfulBelow;
}

RigSummary summarise(const std::filesystem::path& file, const Character* character, Diagnostics diagnostics)
{
    RigSummary summary{.file = file, .diagnostics = std::move(diagnostics)};
    if (!character)
        return summary;
    for (Diagnostic problem : validate(*character)) {
        problem.file = problem.file.empty() ? file : problem.file;
        if (std::ranges::count(summary.diagnostics, problem) == 0)
            summary.diagnostics.push_back(std::move(problem));
    }
    const std::size_t bones = includedBones(*character).size();
    summary.bodyPlan = fmt::format("{} bone{}: {}", bones, bones == 1 ? "" : "s", describeLimbs(character->mapping));
    summary.drawing = skeletonDrawing(*character);
    summary.confidence = confidenceOf(character->mapping);
    return summary;
}

void sortWorstFirst(std::vector<RigSummary>& rigs)
{
    std::ranges::stable_sort(rigs, {}, [](const RigSummary& rig) {
        return std::tuple(!hasErrors(rig.diagnostics), rig.isDoubtful() ? rig.confidence : 1.0,
                          -std::ssize(rig.diagnostics));
    });
}

Status checkReportFile(const std::filesystem::path& file)
{
    std::error_code absent;
    const std::string extension = extensionOf(canonical(file, absent));
    const std::string start = startOfFile(file, pageHead.find("<style>"));
    if (absent || extension == ".html" || extension == ".htm" || pageHead.starts_with(start))
        return {};
    return failure(
        {.file = file, .cause = "this is no web page, so the report does not replace it; name a .html file"});
}

Status writeReportPage(std::vector<RigSummary> rigs, const std::filesystem::path& file)
{
    sortWorstFirst(rigs);
    const auto failed = std::ranges::count_if(rigs, [](const RigSummary& rig) { return hasErrors(rig.diagnostics); });
    std::string page =
        fmt::format("<p>Files: {}. Failed: {}. Needing a look: {}. Left is blue, right red, the middle green, the "
                    "doubtful amber and the unmapped grey; point at a bone for its name.</p>\n",
                    rigs.size(), failed, std::ranges::count_if(rigs, &RigSummary::isDoubtful));
    for (const RigSummary& rig : rigs)
        page += sectionOn(rig);
    return writePage(page, file);
}

Status writeReportPage(std::vector<ClipLine> clips, const std::filesystem::path& file)
{
    std::ranges::stable_sort(clips, std::greater(), [](const ClipLine& clip) {
        return std::pair(hasErrors(clip.diagnostics),
                         clip.summary && clip.summary->quality ? clip.summary->quality->fault : 0);
    });
    std::string page =
        "<table><tr><th>Verdict</th><th>File</th><th>Clip</th><th>Length, s</th><th>Speed, m/s</th>"
        "<th>Turn, °</th><th>Loops</th><th>Slide, mm/s</th><th>Penetration, mm</th><th>Notes</th></tr>\n";
    for (const ClipLine& clip : clips)
        page += rowOn(clip);
    return writePage(page + "</table>\n", file);
}

} // namespace rigwright
