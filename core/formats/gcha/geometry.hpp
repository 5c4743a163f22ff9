#pragma once

#include "core/character/character.hpp"

/// What goes in the FBX files beside a .gcha: all on exactly the bones that it lists, which have one root and no scale.
namespace rigwright::gcha {

/// `fitToFormat` for those files. The other two take what it gives.
[[nodiscard]] Character fitToGeometry(const Character& character, Diagnostics& losses);

[[nodiscard]] Character geometryOf(const Character& character);

/// The bones with one clip as it is played, on whole frames and with its loop closed. The clip need not be among the
/// character's. Only the meshes whose blend shapes it keys come along, as FBX keys those on a mesh.
[[nodiscard]] Character motionOf(Character character, const Clip& clip);

} // namespace rigwright::gcha
