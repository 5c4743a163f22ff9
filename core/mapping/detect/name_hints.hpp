#pragma once

#include "core/mapping/mapping.hpp"

#include <string_view>

namespace rigwright::detect {

/// What a bone's name suggests. It only ever breaks a tie.
struct NameHint {
    std::optional<LimbKind> kind; ///< `Other` for hair, clothes, ears, props and controls.
    Side side = Side::Centre;
    bool tip = false; ///< It only marks where its parent ends.
};

/// Reads English words in any of the usual styles: "LeftForeArm", "thigh.L", "Bip01 R Calf", "lShldr".
[[nodiscard]] NameHint readName(std::string_view name);

} // namespace rigwright::detect
