#pragma once

#include "core/base/enum_names.hpp"
#include "core/base/ids.hpp"
#include "core/character/space.hpp"

namespace rigwright {

/// Which of the source's poses becomes the rest pose.
enum class DetectionMode { JointOrient, BindPose, CurrentValues };
template <>
inline constexpr auto enumNames<DetectionMode> = words("orient", "bind", "current");

struct ClipTime {
    ClipIndex clip{};
    double seconds = 0;
    bool operator==(const ClipTime&) const = default;
};

struct RestChoice {
    DetectionMode mode = DetectionMode::CurrentValues;
    std::optional<ClipTime> clipTime; ///< With `CurrentValues`: this moment, and not the pose the file was saved in.
    bool operator==(const RestChoice&) const = default;
};

/// What the user has decided about reading the skeleton. Whatever is unset is found automatically.
struct SkeletonOptions {
    /// Bones outside this one's subtree stay in the character, for the skin's sake, but are not mapped or exported.
    std::optional<BoneIndex> startBone;
    std::optional<RestChoice> rest;
    PartialSpace space;
    bool operator==(const SkeletonOptions&) const = default;
};

} // namespace rigwright
