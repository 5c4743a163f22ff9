#pragma once

#include "core/character/bone_settings.hpp"
#include "core/character/detection_options.hpp"
#include "core/character/mapping.hpp"
#include "core/character/skeleton.hpp"
#include "core/character/skeleton_options.hpp"
#include "core/character/stated_joint.hpp"

#include <filesystem>

namespace rigwright {

struct Constraints;
struct CrowdSettings;
struct HanimSettings;
struct Repertoire;
struct SkeletonEdits;
struct Sketch;
struct SkinSettings;

/// The rig file that the skeleton came from, and what it stated then.
struct Source {
    std::filesystem::path file; ///< Absolute; empty for a character that has none.
    bool hasBindPose = false;
    PartialSpace statedSpace;          ///< What the file or its format says, which is not always true of the rig in it.
    std::vector<std::string> textures; ///< The file names of those that an export must have: see `texturesToExpect`.
    std::vector<StatedJoint> statedJoints;
    std::vector<std::filesystem::path>
        textureFolders; ///< Where to look for the textures that are not where the file says.
    bool operator==(const Source&) const = default;
};

struct ClipName {
    ClipIndex clip{};
    std::string name;
    bool operator==(const ClipName&) const = default;
};

/// What is still as version 1 of the format had it. `evaluate` brings each up to date once its file is there.
struct PendingUpgrade {
    bool shapes = false;              ///< Those with Auto Size on may have been sized by hand.
    bool sourceClips = false;         ///< Times in the source's clips count from the file's zero, not the clip's start.
    std::vector<std::string> recipes; ///< And so do those in these made clips.
    bool operator==(const PendingUpgrade&) const = default;
};

/// What the user has decided or accepted: all that a .rigw holds and that undo keeps. It has no vertex and no key of a
/// source. Its bones are its own, so that it is whole while the source is missing.
struct Project {
    std::string name;
    Source source;

    Skeleton skeleton;
    PerBone<BoneSettings> boneSettings; ///< As long as the skeleton.
    SkeletonOptions options;
    RestChoice rest;   ///< Where the rest pose came from: the user's choice, or else the best that was found.
    SourceSpace space; ///< In effect: the user's choices over what was found.

    DetectionOptions detection;
    Mapping mapping;
    BodySettings body;
    Shared<SkeletonEdits> skeletonEdits;
    Shared<Constraints> constraints;
    Shared<SkinSettings> skin;
    Shared<Repertoire> repertoire;
    Shared<CrowdSettings> crowd;
    Shared<Sketch> sketch;
    Shared<HanimSettings> hanim;

    /// The XML of a .gcha that this was read from, so that what the editor does not edit is written back.
    std::shared_ptr<const std::string> carriedGcha;
    /// The members of its file that this version does not know, from `JsonDocument::unreadText`. They are saved again.
    std::string unknownMembers;
    /// The clips that rest poses come from, until `replaceClips` has found them by these names.
    std::vector<ClipName> awaitedClips;
    PendingUpgrade upgrade;

    bool operator==(const Project&) const = default;
};

/// The rest pose in character space.
[[nodiscard]] ModelPose restInCharacter(const Project& project);

/// False for a bone that the start bone leaves out.
[[nodiscard]] bool isIncluded(const Project& project, BoneIndex bone);
/// The bones that are mapped, listed and exported, depth first.
[[nodiscard]] std::vector<BoneIndex> includedBones(const Project& project);

} // namespace rigwright
