#pragma once

namespace rigwright {

/// The user's choices for H-Anim exports.
struct HanimSettings {
    bool operator==(const HanimSettings&) const = default;
};

} // namespace rigwright
