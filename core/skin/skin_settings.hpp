#pragma once

namespace rigwright {

/// What one bone does to the skin, beyond carrying it.
struct BoneSkinning {
    bool operator==(const BoneSkinning&) const = default;
};

/// What the user has done to the skin as a whole.
struct SkinSettings {
    bool operator==(const SkinSettings&) const = default;
};

} // namespace rigwright
