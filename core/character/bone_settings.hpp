#pragma once

#include "core/body/body_settings.hpp"
#include "core/pose/bone_posing.hpp"

#include <optional>

namespace rigwright {

/// What the user sets bone by bone. It outlives a new mapping, and follows its bone through a reload.
struct BoneSettings {
    std::optional<BonePhysics> physics; ///< Unset until edited or read from a file: the defaults then apply.
    BonePosing posing;
    std::optional<DisplayShape> display; ///< Unset until edited: a box is then fitted.
    bool operator==(const BoneSettings&) const = default;
};

} // namespace rigwright
