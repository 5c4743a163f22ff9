#pragma once

#include <array>

namespace rigwright {

/// Whether a drag may change X, Y and Z.
using FreeAxes = std::array<bool, 3>;
inline constexpr FreeAxes allAxes{true, true, true};

/// What the viewport offers for a bone or a null. A handle with no free axis is not shown.
struct Handles {
    FreeAxes move = allAxes;
    FreeAxes turn = allAxes;
    FreeAxes scale = allAxes;
    bool operator==(const Handles&) const = default;
};

} // namespace rigwright
