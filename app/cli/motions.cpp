#include "app/cli/motions.hpp"

#include "app/cli/flags.hpp"
#include "core/base/paths.hpp"
#include "core/batch/batch_files.hpp"
#include "core/ik/roll_edits.hpp"
#include "core/io/character_files.hpp"
#include "core/io/open_character.hpp"
#include "core/io/read_sources.hpp"
#include "core/motion/repertoire.hpp"
#include "core/project/missing_links.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iostream>

namespace rigwright::cli {
namespace {

Result<Character> readWithFlags(const std::filesystem::path& file, const Flags& flags, Account& account)
{
    return readCharacter(file).and_then([&](Opened&& opened) {
        account.tell(opened.warnings, file);
        return applyFlags(opened.character, flags)
            .and_then([&](const Diagnostics& warnings) {
                account.tell(warnings, file);
                return finishEvaluating(opened.character);
            })
            .map([&] { return std::move(opened.character); });
    });
}

/// Such as running out of memory, which must not end a batch.
Status guarded(const std::function<Status()>& work)
{
    try {
        return work();
    } catch (const std::exception& error) {
        return refusal(fmt::format("the work stopped: {}", error.what()));
    }
}

} // namespace

void Account::tell(const Diagnostics& more, const std::filesystem::path& file)
{
    for (const Diagnostic& each : more)
        if (diagnostics.emplace_back(each).file.empty())
            diagnostics.back().file = file;
}

bool Account::note(const Status& done, const std::filesystem::path& file)
{
    if (!done)
        tell({done.error()}, file);
    return done.has_value();
}

void Account::addTo(Printout& printout, bool asJson) const
{
    auto whole = json;
    whole["ok"] = !hasErrors(diagnostics);
    whole["warnings"] = whole["errors"] = nlohmann::ordered_json::array();
    for (const Diagnostic& each : diagnostics)
        whole[each.severity == Severity::Warning ? "warnings" : "errors"].push_back(describe(each));
    printout.results +=
        asJson ? whole.dump(-1, ' ', false, nlohmann::ordered_json::error_handler_t::replace) + '\n' : text;
    printout.messages += messagesOn(diagnostics);
    printout.failed = printout.failed || hasErrors(diagnostics);
}

ExitCode Account::print(bool asJson) const
{
    Printout printout;
    addTo(printout, asJson);
    std::cerr << printout.messages;
    std::cout << printout.results << std::flush;
    return !printout.failed && std::cout ? ExitCode::Done : ExitCode::BadInput;
}

Result<Performer> Performer::open(const Request& request, Account& account)
{
    account.json["file"] = toUtf8(request.character);
    Flags flags = request.flags;
    flags.clip.reset(); // It is the motions'.
    return readWithFlags(request.character, flags, account).and_then([&](Character&& character) {
        return setRollOnArmsAndLegs(character, request.roll)
            .and_then([&] { return applyHanimFlags(character, request.hanim); })
            .map([&] {
                RetargetOptions options = request.retarget;
                options.posture = character.repertoire->posture;
                Performer performer(request, std::move(character));
                if (!request.inputs.empty())
                    performer.m_retargeter = Retargeter::prepare(performer.m_character, options);
                return performer;
            });
    });
}

Result<Character> Performer::openMotion(const std::filesystem::path& motion, Account& account) const
{
    if (isFolder(motion))
        return refusal("no motion file can be found in this folder");
    auto source = isSameFile(motion, m_request->character) ? m_character : readWithFlags(motion, {}, account);
    for (const CorrectedSource& corrected : m_character.repertoire->sources)
        if (source && isSameFile(corrected.file, motion))
            return withCorrections(*corrected.project, source->sources);
    return source;
}

Result<std::vector<Clip>> Performer::chosenClips(const Character& source) const
{
    const auto& named = m_request->flags.clip;
    if (const Status whole = checkNoClipMissing(source); !whole && (!named || source.clips.empty()))
        return failure(whole.error());
    if (source.clips.empty())
        return refusal("the file has no clips");
    if (!named && (m_request->allClips || m_request->command == Command::Pack))
        return std::vector(source.clips.begin(), source.clips.end());
    return chosenClip(source, {.clip = named}).map([&](std::optional<ClipIndex> clip) {
        return std::vector{source.clips[clip.value_or(ClipIndex())]};
    });
}

/// A name that was typed must be right, where one that a project stores only gets a warning.
Status Performer::checkNames(const Character& source) const
{
    const auto wrong = [](const char* flag, const std::string& name, const std::vector<std::string>& names) {
        return failure({.place = flag,
                        .cause = fmt::format("'{}' is not among those it can take: {}", name, fmt::join(names, ", "))});
    };
    const auto limbsOf = [](const Character& character) {
        std::vector<std::string> names;
        std::ranges::transform(pairLimbs(character, character), std::back_inserter(names), &LimbPair::target);
        return names;
    };
    for (const LimbPair& pair : m_request->retarget.pairs) {
        if (const auto names = limbsOf(m_character); std::ranges::count(names, pair.target) == 0)
            return wrong("--pair", pair.target, names);
        if (const auto names = possibleDrivers(source, m_character, pair.target);
            !pair.source.empty() && std::ranges::count(names, pair.source) == 0)
            return wrong("--pair", pair.source, names);
    }
    std::vector<std::string> legs = limbsOf(source);
    std::erase_if(legs, [&](const std::string& name) { return findNode(source.mapping, name)->kind != LimbKind::Leg; });
    for (const LegContacts& leg : m_request->retarget.contacts)
        if (std::ranges::count(legs, leg.leg) == 0)
            return wrong("--contacts", leg.leg, legs);
    return {};
}

std::vector<Account> Performer::perform(const std::filesystem::path& motion, const Progress& progress,
                                        const Receiver& receive) const
{
    Account opening{{{"file", toUtf8(m_request->character)}, {"motion", toUtf8(motion)}}};
    Character source;
    std::vector<Clip> clips;
    const auto open = [&] {
        return openMotion(motion, opening)
            .and_then([&](Character&& read) { return chosenClips(source = std::move(read)); })
            .map([&](std::vector<Clip>&& chosen) { clips = std::move(chosen); });
    };
    if (!opening.note(guarded(open), motion) || !opening.note(checkNames(source), m_request->character))
        return {opening};
    Performed common{.clipsInFile = source.clips.size(), .filesRead = filesOf(source)};
    common.filesRead.push_back(motion);

    std::vector<Account> accounts(clips.size(), {opening.json});
    accounts.front().diagnostics = opening.diagnostics;
    forEachInParallel(clips.size(), progress, [&](std::size_t place, const Progress& own) {
        Account& account = accounts[place];
        const Clip& clip = clips[place];
        account.json["clip"] = clip.name;
        account.text = fmt::format("{}: clip '{}' of {} ({:.3f} s)\n", toUtf8(m_request->character), clip.name,
                                   toUtf8(motion), clip.duration);
        const auto retarget = [&] {
            if (isSameFile(motion, m_request->character)) // The posture is for others' clips.
                return retargetClip(source, clip, m_character, m_request->retarget, own);
            return m_retargeter.and_then(
                [&](const Retargeter& prepared) { return prepared.retarget(source, clip, own); });
        };
        const auto hand = [&](Retargeted&& result) {
            account.tell(result.warnings, m_request->character);
            if (clips.size() == 1) { // A long capture is as large as what is about to be written.
                source = {};
                clips[place] = {};
            }
            return receive({std::move(result), place, common.clipsInFile, common.filesRead}, account);
        };
        account.note(guarded([&] { return retarget().and_then(hand); }), m_request->character);
    });
    return accounts;
}

} // namespace rigwright::cli
