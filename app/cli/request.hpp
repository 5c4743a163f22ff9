#pragma once

#include "app/cli/hanim_flags.hpp"
#include "core/character/detection_options.hpp"
#include "core/character/skeleton_options.hpp"
#include "core/crowd/crowd_settings.hpp"
#include "core/retarget/retarget_options.hpp"

#include <filesystem>

namespace rigwright::cli {

enum class ExitCode { Done = 0, BadInput = 1, BadUsage = 2 };

enum class Command { Inspect, Map, Check, Convert, Ragdoll, Retarget, Pack, Crowd };

/// A pin as it was typed, before there is a skeleton to find its bone in.
struct NamedPin {
    std::string bone;
    Pin pin;
};

/// The options of the editor's skeleton and auto-mapping panels. What is unset stays as the file has it.
struct Flags {
    std::optional<std::string> startJoint;
    std::optional<DetectionMode> pose;
    std::optional<std::string> clip; ///< A name, or else an index.
    std::optional<double> seconds;
    PartialSpace space;
    std::optional<double> rollMaxAngleDegrees;
    std::optional<double> auxiliaryFactor;
    std::vector<NamedPin> pins;
    std::optional<std::string> body;    ///< One of `bodyKinds`, or else a template's file.
    std::optional<std::size_t> reading; ///< Among the likeliest, from 0.
    bool remap = false;                 ///< Detect again, even where the file stores a mapping.
};

/// What is unset stays as the character's project has it.
struct CrowdFlags {
    std::optional<double> count;
    std::optional<double> seed;
    std::optional<double> seconds;
    std::optional<CrowdLayout> layout;
    std::optional<double> listedSeconds; ///< The time at which the JSON lists every joint.
};

/// One run of the program.
struct Request {
    Command command = Command::Inspect;
    std::vector<std::filesystem::path> inputs; ///< Files and folders.
    std::filesystem::path output;              ///< A file, a folder, or empty to write nothing.
    std::optional<std::string> format;         ///< The extension of what goes in an output folder, with its dot.
    Flags flags;
    RollShares roll;              ///< For every arm and leg.
    std::filesystem::path like;   ///< A project whose mapping every input takes.
    std::filesystem::path report; ///< An HTML page on all the inputs.
    bool fix = false;
    std::optional<double> twistBones;     ///< For each segment of an arm or a leg that has no roll bone.
    std::optional<double> mostInfluences; ///< For a vertex.
    HanimFlags hanim;
    bool json = false;

    // For `retarget`, `pack` and `crowd`, whose inputs are the motions.
    std::filesystem::path character;
    bool allClips = false;
    RetargetOptions retarget;
    CrowdFlags crowd;
    unsigned threads = 0; ///< 0 is every core.
    bool portableLanes = false;
};

} // namespace rigwright::cli
