#include "app/cli/arguments.hpp"

#include "app/cli/jobs.hpp"
#include "core/base/paths.hpp"
#include "core/io/save_character.hpp"
#include "core/mapping/detect/readings.hpp"
#include "core/rig/twist_bones.hpp"
#include "core/skin/skin_settings.hpp"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include <cmath>
#include <sstream>
#include <utility>

namespace rigwright::cli {
namespace {

constexpr const char* examples = R"(Examples:
  rigwright-cli inspect human.glb --clip Walk --time 0.5 --json
  rigwright-cli map human.glb -o human.gcha
  rigwright-cli map human.glb --up y --unit m --pin Hips=pelvis --pin Neck=head -o human.rigw
  rigwright-cli map rigs -o exports
  rigwright-cli map human.glb --like human.rigw --report report.html
  rigwright-cli check human.rigw exports
  rigwright-cli convert human.rigw -o human.gcha
  rigwright-cli convert human.glb --clip Walk --roll 60 --roll-propagation 50 -o walk.glb
  rigwright-cli convert human.glb --loa 2 --key-error 2 -o human.x3d
  rigwright-cli ragdoll human.glb -o drop.glb
  rigwright-cli retarget human.glb rigs/animal.glb --clip Walk --travel root-motion -o walk.glb
  rigwright-cli retarget rigs human.glb --all-clips -o clips --format fbx --report clips.html
  rigwright-cli pack human.glb rigs -o pack
  rigwright-cli crowd human.glb human.glb --count 1000
  rigwright-cli crowd human.glb --count 20 --seconds 2 -o crowd.usda

Exit status: 0 done, 1 bad input, 2 bad usage.)";

std::optional<std::string> asText(const std::string& text)
{
    return text;
}

std::optional<double> asNumber(const std::string& text, double least, double most)
{
    char* end = nullptr;
    const double value = std::strtod(text.c_str(), &end);
    const bool sound = !text.empty() && *end == '\0' && value >= least && value <= most;
    return sound ? std::optional(value) : std::nullopt;
}

auto numberWithin(double least, double most)
{
    return [=](const std::string& text) { return asNumber(text, least, most); };
}

auto wholeWithin(double least, double most)
{
    return [=](const std::string& text) {
        const auto number = asNumber(text, least, most);
        return number && *number == std::floor(*number) ? number : std::nullopt;
    };
}

std::optional<double> asUnit(const std::string& text)
{
    for (const auto& [name, metres] :
         {std::pair("mm", 0.001), {"cm", 0.01}, {"dm", 0.1}, {"m", 1.0}, {"in", 0.0254}, {"ft", 0.3048}})
        if (text == name)
            return metres;
    return asNumber(text, 1e-9, 1e9);
}

std::optional<std::string> asFormat(const std::string& text)
{
    const std::string extension = extensionOf(pathFromUtf8("file." + text));
    return isSavable(extension) ? std::optional(extension) : std::nullopt;
}

/// "Hips=pelvis", "Cape=ignore", "Neck=head" or "Arm_L=left-arm".
std::optional<NamedPin> asPin(const std::string& text)
{
    const std::size_t equals = text.rfind('=');
    if (equals == std::string::npos || equals == 0)
        return std::nullopt;
    const std::string bone = text.substr(0, equals);
    const std::string_view word = std::string_view(text).substr(equals + 1);
    if (const auto role = enumFromName<PinRole>(word); role && role != PinRole::Limb)
        return NamedPin{bone, {.role = *role}};
    const std::size_t dash = word.find('-');
    const bool sided = dash != std::string_view::npos;
    const auto side = sided ? enumFromName<Side>(word.substr(0, dash)) : Side::Centre;
    const auto kind = enumFromName<LimbKind>(sided ? word.substr(dash + 1) : word);
    if (!side || !kind)
        return std::nullopt;
    return NamedPin{bone, {.role = PinRole::Limb, .kind = *kind, .side = *side}};
}

std::optional<std::string> asBody(const std::string& text)
{
    const bool known = std::ranges::count(bodyKinds, text, &BodyKind::name) > 0;
    return known || extensionOf(pathFromUtf8(text)) == ".json" ? std::optional(text) : std::nullopt;
}

std::optional<std::size_t> asReading(const std::string& text)
{
    const bool sound = text.size() == 1 && text[0] >= '1' && std::cmp_less(text[0] - '1', offeredReadings);
    return sound ? std::optional<std::size_t>(text[0] - '1') : std::nullopt;
}

struct OptionText {
    const char* name;
    const char* value;
    std::string help; ///< Also shown for a value that is refused, so it says what is allowed.
};

template <class Parse>
auto parsed(const OptionText& option, const Parse& parse, const std::string& text)
{
    const auto value = parse(text);
    if (!value)
        throw CLI::ValidationError(option.name, fmt::format("'{}' is not allowed. {}", text, option.help));
    return *value;
}

template <class Value, class Parse>
void addOption(CLI::App& app, const OptionText& option, std::optional<Value>& target, Parse parse)
{
    const auto store = [option, &target, parse](const std::string& text) { target = parsed(option, parse, text); };
    app.add_option_function<std::string>(option.name, store, option.help)->type_name(option.value);
}

/// For an option that is given once for each item.
template <class Value, class Parse>
void addList(CLI::App& app, const OptionText& option, std::vector<Value>& target, Parse parse)
{
    const auto store = [option, &target, parse](const std::vector<std::string>& texts) {
        for (const std::string& text : texts)
            target.push_back(parsed(option, parse, text));
    };
    app.add_option_function<std::vector<std::string>>(option.name, store, option.help)
        ->type_name(option.value)
        ->allow_extra_args(false);
}

void addSkeletonOptions(CLI::App& app, Flags& flags)
{
    app.option_defaults()->group("Skeleton");
    addOption(app, {"--start-joint", "BONE", "The joint at which the skeleton starts"}, flags.startJoint, asText);
    addOption(app, {"--pose", "POSE", "The rest pose: current, bind or orient"}, flags.pose,
              enumFromName<DetectionMode>);
    addOption(app, {"--clip", "NAME|INDEX", "Keep only this clip; the first is 0"}, flags.clip, asText);
    addOption(app, {"--time", "SECONDS", "Take the pose at this time of the clip, from 0 to its end"}, flags.seconds,
              numberWithin(0, 1e12));
    addOption(app, {"--up", "AXIS", "The file's up axis: x, y, z, -x, -y or -z"}, flags.space.up, axisFromName);
    addOption(app, {"--front", "AXIS", "The way it faces: x, y, z, -x, -y or -z"}, flags.space.front, axisFromName);
    addOption(app, {"--unit", "UNIT", "The file's unit: mm, cm, dm, m, in, ft or a number of metres"},
              flags.space.metresPerUnit, asUnit);
    addOption(app, {"--ground", "HEIGHT", "The ground's height, as a number in the file's unit"},
              flags.space.groundHeight, numberWithin(-1e12, 1e12));
}

void addDetectionOptions(CLI::App& app, Flags& flags)
{
    app.option_defaults()->group("Auto-mapping");
    addOption(app, {"--roll-max-angle", "DEGREES", "IK skips inner joints straighter than this: 0 to 180, usually 3"},
              flags.rollMaxAngleDegrees, numberWithin(0, 180));
    addOption(app,
              {"--auxiliary-factor", "FACTOR", "Extra bend that starts a finger's extension: 0 to 100, usually 0.05"},
              flags.auxiliaryFactor, numberWithin(0, 100));
    const OptionText pin{"--pin", "BONE=ROLE",
                         "Say what a bone is: BONE=pelvis, BONE=ignore, or a limb such as BONE=left-arm or BONE=tail"};
    addList(app, pin, flags.pins, asPin);
    addOption(app,
              {"--body", "KIND|TEMPLATE",
               fmt::format("What the body is: {}, or a template's .json file",
                           fmt::join(bodyKinds | std::views::transform(&BodyKind::name), ", "))},
              flags.body, asBody);
    addOption(app, {"--reading", "NUMBER", "Take this one of the readings that map lists for a doubted rig: 1 to 3"},
              flags.reading, asReading);
    app.add_flag("--remap", flags.remap, "Detect again, even where the file stores a mapping");
}

void addHanimOptions(CLI::App& app, HanimFlags& flags)
{
    app.option_defaults()->group("H-Anim (.x3d)");
    addOption(app, {"--x3d-version", "VERSION", "The version of X3D: 4.0, as usual, or 3.3"}, flags.version,
              enumFromName<X3dVersion>);
    addOption(app, {"--loa", "LEVEL", "The level of articulation: 0 to 4, or auto to keep every joint"}, flags.level,
              asLevelChoice);
    addOption(app, {"--x3d-motion", "KIND", "How motion is written: interpolators, as usual, or hanim-motion"},
              flags.motion, enumFromName<HanimMotionKind>);
    addOption(app, {"--key-error", "MM", "Leave out keys while no joint strays further than this: 0 to 100 mm"},
              flags.keyErrorMillimetres, numberWithin(0, HanimSettings::largestKeyErrorMillimetres));
    const OptionText joint{"--hanim-joint", "BONE=JOINT",
                           "Correct a name: a standard joint as in Chest=vt6, or BONE=own to keep the bone's"};
    const auto storeJoints = [joint, &flags](const std::vector<std::string>& texts) {
        for (const std::string& text : texts)
            flags.joints.push_back(parsed(joint, asNamedJoint, text));
    };
    app.add_option_function<std::vector<std::string>>(joint.name, storeJoints, joint.help)
        ->type_name(joint.value)
        ->allow_extra_args(false);
}

void addRollOptions(CLI::App& app, RollShares& roll)
{
    const auto asShare = [](const std::string& text) {
        const auto percent = asNumber(text, 0, 100);
        return percent ? std::optional(*percent / 100) : std::nullopt;
    };
    app.option_defaults()->group("Roll extraction");
    addOption(app, {"--roll", "PERCENT", "How much roll to take off each shoulder, elbow, hip and knee: 0 to 100"},
              roll.extraction, asShare);
    addOption(app, {"--roll-propagation", "PERCENT", "How much of that a roll bone passes to the next joint: 0 to 100"},
              roll.propagation, asShare);
}

void addBatchOptions(CLI::App& app, Request& request, Command command)
{
    const auto addFile = [&](const OptionText& option, std::filesystem::path& file) {
        const auto store = [&file](const std::string& text) { file = pathFromUtf8(text); };
        app.add_option_function<std::string>(option.name, store, option.help)->type_name(option.value);
    };
    app.option_defaults()->group("Checks and families");
    app.add_flag("--fix", request.fix, "Fix what crowd systems trip on: scale, size, unskinned meshes, limbs' parents");
    addOption(app, {"--twist-bones", "COUNT", "Add 1 to 3 twist bones wherever an arm or a leg has no roll bone"},
              request.twistBones, wholeWithin(1, mostTwistBones));
    addOption(app, {"--max-influences", "COUNT", "Keep only this many bones for each vertex: 1 to 32"},
              request.mostInfluences, wholeWithin(1, mostBonesPerVertex));
    addFile({"--like", "PROJECT", "Give every rig this character's mapping and settings"}, request.like);
    if (command == Command::Map || command == Command::Check)
        addFile({"--report", "PAGE.html", "Write a page with each skeleton and its warnings, doubtful rigs first"},
                request.report);
}

void addCommand(CLI::App& program, Request& request, Command command, const char* name, const char* help)
{
    CLI::App& app = *program.add_subcommand(name, help);
    app.callback([&request, command] { request.command = command; });
    const auto storeInputs = [&request](const std::vector<std::string>& names) {
        std::ranges::transform(names, std::back_inserter(request.inputs), pathFromUtf8);
    };
    app.add_option_function<std::vector<std::string>>("FILE", storeInputs, "Rigs, projects, .gcha files or folders")
        ->type_name("")
        ->required();
    app.add_flag("--json", request.json, "Print one JSON object for each file, a line each");
    const auto storeOutput = [&request](const std::string& text) { request.output = pathFromUtf8(text); };
    if (command == Command::Map || command == Command::Convert) {
        const std::string formats = fmt::format("{}", fmt::join(savableExtensions(), ", "));
        app.add_option_function<std::string>("-o,--output", storeOutput, "A folder, or a file ending in " + formats)
            ->type_name("OUT")
            ->required(command == Command::Convert);
        addOption(app, {"--format", "EXTENSION", "What to write in a folder (.gcha unless told): " + formats},
                  request.format, asFormat);
    }
    if (command == Command::Ragdoll) {
        app.add_option_function<std::string>("-o,--output", storeOutput,
                                             "A folder or a .glb file, for the fall as a clip")
            ->type_name("OUT");
    }
    if (command == Command::Convert) {
        addRollOptions(app, request.roll);
        addHanimOptions(app, request.hanim);
    }
    if (command == Command::Map || command == Command::Check || command == Command::Convert)
        addBatchOptions(app, request, command);
    addSkeletonOptions(app, request.flags);
    addDetectionOptions(app, request.flags);
}

/// "LeftWing=LeftArm", or "Tail=" to leave it at rest.
std::optional<LimbPair> asPair(const std::string& text)
{
    const std::size_t equals = text.find('=');
    if (equals == std::string::npos || equals == 0)
        return std::nullopt;
    return LimbPair{text.substr(0, equals), text.substr(equals + 1)};
}

/// "LeftLeg=0:0.4,1:1.4", or "LeftLeg=" for a leg that is never planted.
std::optional<LegContacts> asContacts(const std::string& text)
{
    const auto pair = asPair(text);
    if (!pair)
        return std::nullopt;
    LegContacts contacts{pair->target};
    std::istringstream spans(pair->source);
    for (std::string span; std::getline(spans, span, ',');) {
        const std::size_t colon = span.find(':');
        const auto from = asNumber(span.substr(0, colon), 0, 1e12);
        const auto to = colon == std::string::npos ? std::nullopt : asNumber(span.substr(colon + 1), 0, 1e12);
        if (!from || !to || *from > *to)
            return std::nullopt;
        contacts.spans.push_back({*from, *to});
    }
    return contacts;
}

std::optional<Travel> asTravel(const std::string& text)
{
    for (const auto& [name, travel] :
         {std::pair("source", Travel::AsSource), {"in-place", Travel::InPlace}, {"root-motion", Travel::RootMotion}})
        if (text == name)
            return travel;
    return std::nullopt;
}

/// For a value that has a default.
template <class Value, class Parse>
void addSetting(CLI::App& app, const OptionText& option, Value& target, const Parse& parse)
{
    const auto store = [option, &target, parse](const std::string& text) {
        target = static_cast<Value>(parsed(option, parse, text));
    };
    app.add_option_function<std::string>(option.name, store, option.help)->type_name(option.value);
}

void addRetargetOptions(CLI::App& app, RetargetOptions& options, Command command)
{
    app.option_defaults()->group("Retargeting");
    app.add_flag("--mirror", options.mirror, "Swap the motion's left and right");
    app.add_flag_callback(
        "--no-foot-lock", [&options] { options.lockFeet = false; }, "Let planted feet slide and sink");
    addList(app, {"--pair", "LIMB=DRIVER", "Drive a limb by this one of the motion's; LIMB= leaves it at rest"},
            options.pairs, asPair);
    addList(app, {"--contacts", "LEG=FROM:TO,...", "When a leg of the motion is planted, in seconds: Leg=0:0.4,1:1.4"},
            options.contacts, asContacts);
    if (command == Command::Crowd)
        return;
    app.add_flag_callback(
           "--foot-lock", [&options] { options.lockFeet = true; }, "Plant the feet even on the motion's own skeleton")
        ->excludes("--no-foot-lock");
    app.add_flag_callback(
        "--no-body-contacts", [&options] { options.bodyContacts = false; },
        "Do not fit the skin to the floor and to itself");
    addSetting(app, {"--travel", "MODE", "The way over the ground: source, in-place or root-motion"}, options.travel,
               asTravel);
    addSetting(app, {"--hills", "METRES", "Walk over hills of this height: 0 to 10000"}, options.ground.height,
               numberWithin(0, 1e4));
    addSetting(app, {"--hill-spacing", "METRES", "From one hill to the next: 0.001 to 1000000, usually 12"},
               options.ground.wavelength, numberWithin(1e-3, 1e6));
    app.add_flag_callback(
           "--share-rotations", [&options] { options.method = RetargetMethod::ShareRotations; },
           "Copy rotations bone for bone, between rigs with the same names and hierarchy")
        ->excludes("--pair");
}

void addCrowdOptions(CLI::App& app, Request& request)
{
    app.option_defaults()->group("Crowd");
    addOption(
        app,
        {"--count", "N", "How many characters: 1 to 100000. Usually 10000 are timed, and the project's are written"},
        request.crowd.count, wholeWithin(1, CrowdSettings::mostMembers));
    addOption(app, {"--layout", "LAYOUT", "Where they are: street or audience"}, request.crowd.layout,
              enumFromName<CrowdLayout>);
    addOption(app, {"--seed", "N", "Picks their builds, clips and variants: 0 to 4294967295"}, request.crowd.seed,
              wholeWithin(0, std::numeric_limits<std::uint32_t>::max()));
    addOption(app, {"--seconds", "SECONDS", "The length of the shot: 0 to 600, usually 10"}, request.crowd.seconds,
              numberWithin(0, CrowdSettings::mostSeconds));
    addOption(app, {"--joints", "SECONDS", "List in the JSON where every member's joints are at this time: 0 to 600"},
              request.crowd.listedSeconds, numberWithin(0, CrowdSettings::mostSeconds));
    addSetting(app, {"--threads", "N", "The most cores to use: 1 to 4096; all unless told"}, request.threads,
               wholeWithin(1, 4096));
    app.add_flag("--portable", request.portableLanes, "Use the portable lanes, even where there is AVX2");
}

void addMotionOutputs(CLI::App& app, Request& request, Command command)
{
    const auto asPath = [](const std::string& text) { return std::optional(pathFromUtf8(text)); };
    if (command == Command::Pack) {
        addSetting(app, {"-o,--output", "FOLDER", "The pack's folder, which is made or brought up to date"},
                   request.output, asPath);
        app.get_option("-o")->required();
        return;
    }
    app.add_flag("--all-clips", request.allClips, "Take every clip of each motion, and not only its first");
    if (command == Command::Crowd) {
        const auto asStage = [](const std::string& text) {
            return extensionOf(pathFromUtf8(text)) == usdaExtension ? std::optional(pathFromUtf8(text)) : std::nullopt;
        };
        addSetting(app, {"-o,--output", "OUT", "A file ending in .usda, to write the crowd and not time it"},
                   request.output, asStage);
        addCrowdOptions(app, request);
        return;
    }
    const std::string formats = fmt::format("{}", fmt::join(motionExtensions(), ", "));
    const auto asMotionFormat = [](const std::string& text) {
        const auto format = asFormat(text);
        return format && std::ranges::count(motionExtensions(), *format) > 0 ? format : std::nullopt;
    };
    addSetting(app, {"-o,--output", "OUT", "A folder for a file a clip, or a file ending in " + formats},
               request.output, asPath);
    addOption(app, {"--format", "EXTENSION", "What to write in a folder (.glb unless told): " + formats},
              request.format, asMotionFormat);
    addSetting(app, {"--report", "PAGE.html", "Write a page with each clip's figures, the worst first"}, request.report,
               asPath);
}

void addMotionCommand(CLI::App& program, Request& request, Command command, const char* name, const char* help)
{
    CLI::App& app = *program.add_subcommand(name, help);
    app.callback([&request, command] { request.command = command; });
    const bool characterIsLast = command == Command::Retarget;
    const auto storeFiles = [&request, characterIsLast](const std::vector<std::string>& names) {
        if (characterIsLast && names.size() < 2)
            throw CLI::RequiredError("A CHARACTER after the motion");
        std::ranges::transform(names, std::back_inserter(request.inputs), pathFromUtf8);
        const auto character = characterIsLast ? request.inputs.end() - 1 : request.inputs.begin();
        request.character = *character;
        request.inputs.erase(character);
    };
    app.add_option_function<std::vector<std::string>>(
           "FILES", storeFiles,
           fmt::format("{}. A motion is a file with clips, or a folder of them. The skeleton and mapping options apply "
                       "to the character",
                       characterIsLast ? "MOTION... CHARACTER" : "CHARACTER [MOTION...]"))
        ->type_name("")
        ->required();
    addMotionOutputs(app, request, command);
    app.option_defaults()->group("Options");
    app.add_flag("--json", request.json,
                 command == Command::Retarget ? "Print one JSON object for each clip, a line each"
                                              : "Print one JSON object");
    addRetargetOptions(app, request.retarget, command);
    addRollOptions(app, request.roll);
    if (command == Command::Retarget)
        addHanimOptions(app, request.hanim);
    addSkeletonOptions(app, request.flags);
    addDetectionOptions(app, request.flags);
}

void checkTogether(const Request& request)
{
    const Flags& flags = request.flags;
    if (request.allClips && flags.clip)
        throw CLI::ValidationError("--clip and --all-clips cannot both be given");
    if (flags.space.up && flags.space.front && std::abs(flags.space.up->dot(*flags.space.front)) > 0.5)
        throw CLI::ValidationError("--up and --front must be different axes");
    if (flags.seconds && flags.pose && flags.pose != DetectionMode::CurrentValues)
        throw CLI::ValidationError("--time goes with --pose current, not with bind or orient");
}

} // namespace

tl::expected<Request, ExitCode> parseArguments(int count, const char* const* arguments)
{
    Request request;
    CLI::App program("Maps character rigs for IK and crowds, without a display.", "rigwright-cli");
    program.allow_windows_style_options(false); // They would take //server/share/hero.fbx for a flag.
    program.footer(examples);
    program.set_version_flag("--version", "rigwright-cli " RIGWRIGHT_VERSION);
    program.require_subcommand(0, 1);
    addCommand(program, request, Command::Inspect, "inspect", "List a file's bones and clips");
    addCommand(program, request, Command::Map, "map", "Find the pelvis, spines and limbs, and export them with -o");
    addCommand(program, request, Command::Check, "check",
               "List what crowds trip on; exit 1 if anything would block an export");
    addCommand(program, request, Command::Convert, "convert", "Write a character in another format");
    addCommand(program, request, Command::Ragdoll, "ragdoll", "Drop the ragdoll for 8 s, and report how it holds up");
    addMotionCommand(program, request, Command::Retarget, "retarget", "Play the clips of other files on a character");
    addMotionCommand(program, request, Command::Pack, "pack",
                     "Write a folder for a crowd system: a .gcha, its geometry, and an FBX for each clip");
    addMotionCommand(program, request, Command::Crowd, "crowd", "Write a crowd as USD, or time its posing");
    try {
        program.parse(count, arguments);
        if (program.get_subcommands().empty())
            throw CLI::RequiredError("A command");
        checkTogether(request);
        if (request.command != Command::Pack && request.report.empty() && extensionOf(request.output) == ".html")
            std::swap(request.report, request.output);
    } catch (const CLI::ParseError& error) {
        return tl::unexpected(program.exit(error) == 0 ? ExitCode::Done : ExitCode::BadUsage);
    }
    return request;
}

} // namespace rigwright::cli
