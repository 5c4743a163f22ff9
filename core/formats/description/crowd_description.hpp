#pragma once

#include "core/base/diagnostic.hpp"
#include "core/base/progress.hpp"
#include "core/character/character.hpp"
#include "core/motion/clip_summary.hpp"
#include "core/motion/footfalls.hpp"

#include <map>

/// The crowd description: JSON that tells a crowd system what a character's bones are for. glTF and USD carry the same
/// text, which docs/crowd-description.md defines.
namespace rigwright {

inline constexpr std::string_view descriptionKey = "crowdDescription";
inline constexpr std::uint32_t descriptionVersion = 1;

/// The values in effect, and with them the settings that they came from. Empty for a character with no mapping.
/// `roll` says how the clips beside it were exported. Fails only when cancelled.
[[nodiscard]] Result<std::string> describeForCrowds(const Character& character, Diagnostics& losses,
                                                    const Progress& progress = {});

/// A clip that is in a file of its own.
struct PackedClip {
    std::string name;
    std::string link; ///< Relative to the pack, as are those below.
    double frameRate = 0;
    ClipSummary summary;
    std::vector<Footfalls> footfalls;
};

struct PackContents {
    std::string gcha;
    std::string geometry;
    std::vector<PackedClip> clips;
};

/// The description as a file of its own, which also says where the ground is in the files beside it.
[[nodiscard]] std::string describePack(const Character& character, const PackContents& pack);

/// The description's member "settings": a project of the exported bones, with no source and nothing that was baked.
[[nodiscard]] Result<std::string> settingsText(const Character& character);

/// The nodes that a writer made up or had to rename: for the name of each in the file, the name that it stands for.
using AddedNodes = std::map<std::string, std::string>;

/// The character that was exported, from its settings and from what was imported of the file that holds them.
/// Refuses if the file's bones are no longer those that were described.
[[nodiscard]] Result<Character> restoreSettings(std::string_view settings, Character imported, const AddedNodes& added);

} // namespace rigwright
