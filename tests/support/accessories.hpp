#pragma once

#include "core/character/character.hpp"

namespace rigwright::test {

/// Bones that riggers add to a body and that are no part of its plan. All but `TwistBones` should stay unmapped.
enum class Accessory { Hair, Skirt, Cape, Face, Ears, Weapon, Controls, TwistBones };

/// A mapped character with the accessory added where its mapping says that it belongs. The bones' names start with
/// "extra". A body with no place for it is returned as it is.
[[nodiscard]] Character wearing(const Character& mapped, Accessory accessory);

} // namespace rigwright::test

template <>
inline constexpr auto rigwright::enumNames<rigwright::test::Accessory> = rigwright::words("hair", "skirt", "cape",
                                                                                          "face", "ears", "weapon",
                                                                                          "controls", "twist");
