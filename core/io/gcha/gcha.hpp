#pragma once

#include "core/base/progress.hpp"
#include "core/io/opened.hpp"

/// Golaem's character file. `readCharacter` and `saveCharacter` are the usual way in. In each function `file` is where
/// the text belongs, which the geometry file's path is relative to and messages name.
namespace rigwright {

struct GchaText {
    std::string text;
    Diagnostics losses; ///< What the format could not hold.
};

/// Version 7. Refuses a character in which `validate` finds an error. With no `geometryFile` it names the source's.
[[nodiscard]] Result<GchaText> gchaText(const Character& character, const std::filesystem::path& file,
                                        const std::filesystem::path& geometryFile = {});

/// Writes that text. If the character has meshes, and no FBX that still holds them on its bones, one is written beside
/// it under a name that replaces no other program's file. Returns what the user should know.
[[nodiscard]] Result<Diagnostics> saveGcha(const Character& character, const std::filesystem::path& file,
                                           const Progress& progress = {});

/// Reads Versions 4, 6 and 7 leniently, and brings the meshes of the geometry file if that can be read.
[[nodiscard]] Result<Opened> openGchaText(std::string_view bytes, const std::filesystem::path& file,
                                          const Progress& progress = {});

/// Only what the text holds: no other file is read.
[[nodiscard]] Result<Opened> parseGcha(std::string_view bytes, const std::filesystem::path& file);

} // namespace rigwright
