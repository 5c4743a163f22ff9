#pragma once

#include "core/base/enum_names.hpp"
#include "core/character/character.hpp"

namespace rigwright {

struct RetargetReport;

enum class Verdict { Good, Doubtful, Bad };
template <>
inline constexpr auto enumNames<Verdict> = words("good", "doubtful", "bad");

/// How well a clip has been retargeted.
struct ClipQuality {
    double slide = 0;       ///< The mean speed of planted feet, in metres a second.
    double penetration = 0; ///< The furthest that skin goes into the ground or the body, in metres.
    /// The worse of the two against what is noticed on a body of this size: from 1 it is doubtful, and from 3 bad.
    double fault = 0;

    [[nodiscard]] Verdict verdict() const;
};

/// A clip's line in a library.
struct ClipSummary {
    double seconds = 0;
    double speed = 0; ///< Along its way, in metres a second. One that walks on the spot has the speed that it would go.
    double turnDegrees = 0; ///< From start to end, to the character's left.
    bool loops = false;
    std::optional<ClipQuality> quality; ///< Unset unless it is retargeted.
};

/// `report` is null for a clip that is not retargeted. The clip need not be among the character's.
[[nodiscard]] ClipSummary summariseClip(const Character& character, const Clip& clip, const RetargetReport* report);
[[nodiscard]] ClipSummary summariseClip(const Character& character, ClipIndex clip);

} // namespace rigwright
