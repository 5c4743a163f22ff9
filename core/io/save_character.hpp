#pragma once

#include "core/formats/common/extensions.hpp"
#include "core/formats/common/file_set.hpp"
#include "core/formats/exchange/export_file.hpp"
#include "core/project/missing_links.hpp"

namespace rigwright {

/// What a job knows of a save that the character does not.
struct SaveContext {
    /// The file that the user opened; empty for the character's source. It may be written over if it is a project, or
    /// a .gcha that loses nothing by that.
    std::filesystem::path opened;
    const FileSet* otherInputs = nullptr; ///< What else the job has read, or will.
    std::filesystem::path sideFile;       ///< From `sideFileFor`, where a batch has planned it.
    bool clipPicked = false;              ///< The character's other clips have been taken out, and are not missed.
};

/// Writes a project or an export, atomically, in the format that the extension names. Returns what the format could
/// not hold. Nothing replaces a file that the character or the job has read or links to. A project takes any
/// character; an export refuses one that lacks what it links to, and a .gcha one that `validate` finds an error in.
[[nodiscard]] Result<Diagnostics> saveCharacter(const Character& character, const std::filesystem::path& file,
                                                const Progress& progress = {}, const SaveContext& context = {});

class Crowd;
/// The same for a crowd of the character, as UsdSkel.
[[nodiscard]] Result<Diagnostics> saveCrowd(const Character& character, Crowd& crowd, const std::filesystem::path& file,
                                            const Progress& progress = {}, const SaveContext& context = {});

/// What an export with this extension would lack, and so be refused for. A project lacks nothing.
[[nodiscard]] std::vector<MissingLink> missingFromExport(const Character& character, std::string_view extension,
                                                         const SaveContext& context = {});

/// What an export may write beside `file`: a .gcha's FBX or a .usda's folder of textures, and otherwise empty. It is
/// the first name that no other program's file has and that `isFree` accepts.
[[nodiscard]] std::filesystem::path sideFileFor(const std::filesystem::path& file,
                                                const std::function<bool(const std::filesystem::path&)>& isFree);

/// Every extension that `saveCharacter` writes: lower case, each with its dot.
[[nodiscard]] std::vector<std::string_view> savableExtensions();
[[nodiscard]] bool isSavable(std::string_view extension);

} // namespace rigwright
