#pragma once

#include "core/base/progress.hpp"
#include "core/formats/common/opened.hpp"

/// Golaem's character file. `readCharacter` and `saveCharacter` are the usual way in. In each function `file` is where
/// the text belongs, which the geometry file's path is relative to and messages name.
namespace rigwright {

struct GchaText {
    std::string text;
    Diagnostics losses; ///< What the format could not hold.
};

/// In a pack, other files hold what the .gcha cannot, so that is no loss.
enum class GchaCompany { Alone, Pack };

/// Version 7. Refuses a character in which `validate` finds an error. With no `geometryFile` it names the source's.
[[nodiscard]] Result<GchaText> gchaText(const Character& character, const std::filesystem::path& file,
                                        const std::filesystem::path& geometryFile = {},
                                        GchaCompany company = GchaCompany::Alone);

/// Whether the character's meshes need an FBX of their own, as no FBX still holds them on its bones.
[[nodiscard]] bool needsOwnGeometry(const Character& character);
/// Whether `file` is an FBX that was written for this .gcha, and that no other program has saved since.
[[nodiscard]] bool isGeometryOf(const std::filesystem::path& gchaFile, const std::filesystem::path& file);

/// Writes that text, and `geometryFile` if the character needs it. Returns what the user should know.
[[nodiscard]] Result<Diagnostics> saveGcha(const Character& character, const std::filesystem::path& file,
                                           const std::filesystem::path& geometryFile, const Progress& progress = {});

/// The files that the text names and that can be found: geometry, cloth and textures.
[[nodiscard]] std::vector<std::filesystem::path> gchaLinks(std::string_view bytes, const std::filesystem::path& file);

/// Reads Versions 4, 6 and 7 leniently, and brings the meshes of the geometry file if that can be read.
[[nodiscard]] Result<Opened> openGchaText(std::string_view bytes, const std::filesystem::path& file,
                                          const Progress& progress = {});

/// Only what the text holds: no other file is read.
[[nodiscard]] Result<Opened> parseGcha(std::string_view bytes, const std::filesystem::path& file);

} // namespace rigwright
