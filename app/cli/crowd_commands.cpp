#include "app/cli/flags.hpp"
#include "app/cli/motion_commands.hpp"
#include "app/cli/motions.hpp"
#include "core/base/paths.hpp"
#include "core/batch/motion_files.hpp"
#include "core/batch/pack.hpp"
#include "core/crowd/crowd.hpp"
#include "core/io/character_files.hpp"
#include "core/motion/frames.hpp"
#include "core/motion/recipes.hpp"
#include "core/project/level_ground.hpp"
#include "core/rig/renumber.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>

namespace rigwright::cli {
namespace {

namespace fs = std::filesystem;

/// Hands over every clip of these files. Only what went wrong is told.
void performAll(const Performer& performer, const std::vector<fs::path>& files, Account& account,
                const std::function<Status(std::size_t file, const Performed&)>& receive)
{
    std::vector<Diagnostics> told(files.size());
    std::ignore = runInOrder(files.size(), [&](std::size_t file, const Progress& progress) {
        const auto hand = [&](const Performed& performed, Account&) { return receive(file, performed); };
        for (const Account& each : performer.perform(files[file], progress, hand))
            told[file].insert(told[file].end(), each.diagnostics.begin(), each.diagnostics.end());
        return Printout{.failed = hasErrors(told[file])};
    });
    for (const Diagnostics& some : told)
        account.tell(some, {});
}

Status fillPack(const Request& request, const Performer& performer, Account& account)
{
    Character character = performer.character();
    const bool picksOwn = request.inputs.empty() && request.flags.clip;
    if (picksOwn) {
        const auto clip = chosenClip(character, {.clip = request.flags.clip});
        if (!clip)
            return failure(clip.error());
        keepOnlyClip(character, **clip);
    }
    CrowdPack pack(character, request.output, {.opened = request.character, .clipPicked = picksOwn});
    std::vector<fs::path> files = findMotionFiles(character, request.inputs);
    std::erase_if(files, [&](const fs::path& file) { // Its clips are packed as they are.
        return isSameFile(file, request.character) ||
               (pack.owns(file) && std::ranges::count(request.inputs, file) == 0);
    });
    pack.spare(files);
    for (const fs::path& file : files)
        pack.spare(filesNamedBy(file));
    if (Status begun = pack.begin(); !begun)
        return begun;

    performAll(performer, files, account, [&](std::size_t file, const Performed& performed) {
        Clip clip = performed.result.clip;
        // Namesakes are told apart here, and not by which is done first.
        const fs::path stem = files[file].stem();
        const auto namesakes = std::ranges::count(std::span(files).first(file), stem, &fs::path::stem);
        const std::string own = toUtf8(stem) + (namesakes > 0 ? fmt::format("_{}", namesakes + 1) : "");
        if (performed.clipsInFile == 1)
            clip.name = own;
        else if (files.size() > 1 || findClip(character, clip.name))
            clip.name = own + '_' + clip.name;
        return pack.add(clip, footfallsFrom(performed.result.targetContacts)).map([](const PackedClip&) {});
    });
    const auto leftovers = hasErrors(account.diagnostics) ? CrowdPack::Leftovers::Keep : CrowdPack::Leftovers::Remove;
    return pack.finish(leftovers).map([&](const Diagnostics& notes) {
        account.tell(notes, request.output);
        const PackContents& contents = pack.contents();
        account.json.update(
            {{"output", toUtf8(request.output)}, {"gcha", contents.gcha}, {"geometry", contents.geometry}});
        auto& clips = account.json["clips"] = nlohmann::ordered_json::array();
        account.text = fmt::format("{}: packed in {}\n  {}\n  {}\n", toUtf8(request.character), toUtf8(request.output),
                                   contents.gcha, contents.geometry);
        for (const PackedClip& clip : contents.clips) {
            clips.push_back({{"name", clip.name}, {"file", clip.link}, {"loop", clip.summary.loops}});
            account.text += fmt::format("  {}{}\n", clip.link, clip.summary.loops ? ", a loop" : "");
        }
    });
}

/// The median wall time of a frame, over at least five and half a second, after one that warms the caches.
double nanosecondsPerFrame(const std::function<void(double seconds)>& frame)
{
    using Clock = std::chrono::steady_clock;
    frame(0);
    std::vector<double> times;
    for (const auto begun = Clock::now(); times.size() < 5 || Clock::now() - begun < std::chrono::milliseconds(500);) {
        const auto start = Clock::now();
        frame(static_cast<double>(times.size() + 1) / 60);
        times.push_back(std::chrono::duration<double, std::nano>(Clock::now() - start).count());
    }
    std::ranges::sort(times);
    return times[times.size() / 2];
}

void timeCrowd(Crowd& crowd, Account& account)
{
    const std::size_t members = crowd.members().size();
    const std::size_t joints = crowd.jointsPerMember();
    const double frame = nanosecondsPerFrame([&](double seconds) { crowd.pose(seconds); });
    const double plainFrame = nanosecondsPerFrame([&](double seconds) {
        for (std::size_t member = 0; member < members; ++member)
            std::ignore = crowd.plainPoseOf(member, seconds);
    });
    const auto all = static_cast<double>(members * joints);
    account.json.update({{"threads", crowd.threads()},
                         {"lanes", nameOf(crowd.lanes())},
                         {"nanosecondsPerJoint", frame / all},
                         {"plainNanosecondsPerJoint", plainFrame / all}});
    account.text += fmt::format("  characters: {}, joints in each: {}, threads: {}, lanes: {}\n"
                                "  crowd path:    {:6.2f} ns a joint, {:.3f} ms a frame\n"
                                "  ordinary path: {:6.2f} ns a joint on one thread, {:.1f} times as long\n",
                                members, joints, crowd.threads(), nameOf(crowd.lanes()), frame / all, frame / 1e6,
                                plainFrame / all, plainFrame / frame);
}

void listJoints(Crowd& crowd, double seconds, Account& account)
{
    crowd.pose(seconds);
    for (std::size_t member = 0; member < crowd.members().size(); ++member) {
        auto& positions = account.json["positions"].emplace_back();
        for (const CrowdJoint& joint : crowd.jointsOf(member))
            positions.push_back(joint.position);
    }
}

CrowdSettings settingsFor(const Request& request, const Project& project)
{
    constexpr double timedCount = 10'000;
    const CrowdFlags& flags = request.crowd;
    CrowdSettings settings = *project.crowd;
    settings.count =
        static_cast<std::uint32_t>(flags.count.value_or(request.output.empty() ? timedCount : settings.count));
    settings.seed = static_cast<std::uint32_t>(flags.seed.value_or(settings.seed));
    settings.seconds = flags.seconds.value_or(settings.seconds);
    settings.layout = flags.layout.value_or(settings.layout);
    return settings;
}

/// The behaviours, unless a flag chooses; failing those, the first clip.
Result<std::vector<CrowdClip>> ownClipsFor(const Request& request, const Character& character)
{
    if (const Status whole = checkNoClipMissing(character); !whole)
        return failure(whole.error());
    std::vector<CrowdClip> clips;
    if (request.flags.clip)
        return chosenClip(character, {.clip = request.flags.clip}).map([](auto clip) {
            return std::vector{CrowdClip{*clip}};
        });
    if (!request.allClips)
        clips = crowdClipsOf(character, {});
    for (const ClipIndex clip : character.clips.indices())
        if (request.allClips || clips.empty())
            clips.push_back({clip});
    return clips;
}

Status makeCrowd(const Request& request, const Performer& performer, Account& account)
{
    Character character = onLevelGround(performer.character()).value();
    auto clips = request.inputs.empty() ? ownClipsFor(request, character) : std::vector<CrowdClip>();
    if (!clips)
        return failure(clips.error());
    const std::vector<fs::path> files = findMotionFiles(character, request.inputs);
    std::mutex mutex;
    std::map<std::pair<std::size_t, std::size_t>, Clip> borrowed;
    FileSet inputs;
    inputs.add(files);
    performAll(performer, files, account, [&](std::size_t file, const Performed& performed) {
        const std::scoped_lock lock(mutex);
        borrowed[{file, performed.place}] = performed.result.clip;
        inputs.add(performed.filesRead);
        return Status();
    });
    if (!files.empty())
        account.json["motion"] = toUtf8(request.inputs.front());
    if (!files.empty() && borrowed.empty())
        return {};
    account.json["clip"] = borrowed.empty() ? std::string() : borrowed.begin()->second.name;
    for (auto& [place, clip] : borrowed) {
        clip.name = freeClipName(character, clip.name); // Or it would take the corrections of its namesake.
        clips->push_back({character.clips.add(clip)});
    }

    auto crowd = Crowd::create(character, *clips, settingsFor(request, character));
    if (!crowd)
        return failure(crowd.error());
    if (borrowed.empty())
        account.json["clip"] = character.clips[clips->front().clip].name;
    crowd->setThreads(request.threads);
    if (request.portableLanes)
        crowd->setLanes(CrowdLanes::Portable);
    account.json.update({{"characters", crowd->members().size()}, {"joints", crowd->jointsPerMember()}});
    account.text = fmt::format("{}: clips: {}, layout: {}\n", toUtf8(request.character), clips->size(),
                               nameOf(crowd->settings().layout));
    if (const auto seconds = request.crowd.listedSeconds)
        listJoints(*crowd, *seconds, account);
    if (request.output.empty()) {
        timeCrowd(*crowd, account);
        return {};
    }
    std::error_code ignored; // Writing the file will say why it cannot be done.
    fs::create_directories(request.output.parent_path(), ignored);
    const SaveContext context{.opened = request.character, .otherInputs = &inputs, .clipPicked = true};
    return saveCrowd(character, *crowd, request.output, {}, context).map([&](const Diagnostics& losses) {
        account.tell(losses, request.output);
        account.json["output"] = toUtf8(request.output);
        account.text += fmt::format("  wrote {} members for {:g} s in {}\n", crowd->members().size(),
                                    crowd->settings().seconds, toUtf8(request.output));
    });
}

ExitCode runOnCharacter(const Request& request, Status (*work)(const Request&, const Performer&, Account&))
{
    Account account;
    account.note(Performer::open(request, account).and_then([&](const Performer& performer) {
        return work(request, performer, account);
    }),
                 request.character);
    return account.print(request.json);
}

} // namespace

ExitCode runPack(const Request& request)
{
    return runOnCharacter(request, fillPack);
}

ExitCode runCrowd(const Request& request)
{
    return runOnCharacter(request, makeCrowd);
}

} // namespace rigwright::cli
