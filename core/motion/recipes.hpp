#pragma once

#include "core/motion/repertoire.hpp"

/// The user's edits of the repertoire. They change recipes alone: `evaluate` then brings the clips into line.
/// Clips go by name, since one whose file is missing has no index.
namespace rigwright {

struct MadeClip;
struct Mapping;

[[nodiscard]] const ClipRecipe* findRecipe(const Project& project, std::string_view name);

/// What the recipe of this name gave; null while it is yet to be made.
[[nodiscard]] const MadeClip* findMadeClip(const Character& character, std::string_view name);
/// False for the source's own clips.
[[nodiscard]] bool isMadeClip(const Character& character, std::string_view name);
/// Whether it is another character's, and so is always retargeted.
[[nodiscard]] bool isBorrowed(const ClipRecipe& recipe);
/// The file that a borrowed clip comes from. That of a bundled walk is relative to the samples' folder.
[[nodiscard]] std::filesystem::path fileOf(const ClipRecipe& recipe);
/// The options in effect; for a clip that is not retargeted, those that would leave it as it is.
[[nodiscard]] RetargetOptions retargetOptionsOf(const ClipRecipe& recipe);

/// `wanted`, with a number after it if a clip or a recipe has that name.
[[nodiscard]] std::string freeClipName(const Character& character, const std::string& wanted);

/// Adds it under a free name, and returns that.
std::string addRecipe(Character& character, ClipRecipe recipe);
/// One of the clips of `performer`, which was opened from `file` and need not be read again.
std::string addFileClip(Character& character, const std::filesystem::path& file,
                        std::shared_ptr<const Character> performer, ClipIndex clip);
[[nodiscard]] Result<std::string> duplicateClip(Character& character, const std::string& name);
/// The one clip that blends the enabled behaviours, which is added if there is none.
[[nodiscard]] Result<std::string> blendBehaviours(Character& character, bool inStep);
/// The clip that fades from one behaviour into another, which is added if there is none. Both go by their place.
[[nodiscard]] Result<std::string> fadeBetween(Character& character, std::size_t from, std::size_t to, double seconds);

/// Keys a pose in the recording of this name, at a time of its clip as trimmed; for any other clip, at the start of a
/// new recording. The test pose is in the key, so it is cleared. Returns the recording's name.
[[nodiscard]] Result<std::string> keyPose(Character& character, const std::string& name, PoseKey key);
/// Adds a recording that was taken live, and clears the test pose likewise.
[[nodiscard]] Result<std::string> addTake(Character& character, Recording recording);

/// Changes a clip's recipe, and returns the clip's name. The source's own clips are never changed: one of those gets
/// an edited copy, which takes over its behaviours.
[[nodiscard]] Result<std::string> editRecipe(Character& character, const std::string& name,
                                             const std::function<void(ClipRecipe&)>& change);
/// The same for each of these clips. `change` is told the name that the clip had.
[[nodiscard]] Result<std::vector<std::string>>
editRecipes(Character& character, std::span<const std::string> names,
            const std::function<void(ClipRecipe&, const std::string&)>& change);
/// Keeps `range` of the clip as it is now, trimmed or not.
void trimFurther(ClipEdits& edits, TimeRange range);

/// What names the clip follows it.
[[nodiscard]] Status renameClip(Character& character, const std::string& name, const std::string& newName);
/// Its behaviours go too. Refuses a clip of the source's, and one that a cross-fade uses.
[[nodiscard]] Status removeClip(Project& project, const std::string& name);
/// Those of them that are not the source's own. A cross-fade among them does not hold back its clips.
[[nodiscard]] Status removeClips(Project& project, std::vector<std::string> names);
[[nodiscard]] bool borrowsFrom(const Project& project, const std::filesystem::path& file);
/// Points every clip that came from `lost` at `found`, which may be the same file, to be read again.
void relinkClips(Character& character, const std::filesystem::path& lost, const std::filesystem::path& found);

/// Changes the name in the behaviours, cross-fades and corrected footfalls.
void followClipName(Repertoire& repertoire, const std::string& name, const std::string& newName);
/// For a mapping that was `before`, and whose nodes have kept their ids: changes their names in the limb pairings and
/// corrected footfalls.
void followNodeNames(Project& project, const Mapping& before);

[[nodiscard]] Status renameNode(Project& project, NodeId node, std::string_view name);

/// Adds a recipe for the walk of the bundled sample that suits the character's body plan, unless it has that already,
/// and returns the clip's name. Refuses a character whose mapping has no leg.
[[nodiscard]] Result<std::string> addSampleWalk(Character& character);
/// Adds a recording with no keys, which holds the rest pose for this long, and returns its name.
[[nodiscard]] Result<std::string> addEmptyClip(Character& character, double seconds);

} // namespace rigwright
