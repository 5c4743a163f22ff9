#pragma once

#include "core/mapping/detect/twins.hpp"

namespace rigwright::detect {

/// The main path from `top`, turned aside to run through any pinned bone below it.
[[nodiscard]] std::vector<BoneIndex> pathFrom(const Figure& figure, BoneIndex top);

/// The paths of two twins, chosen together so that a prop on one side does not become part of the limb.
[[nodiscard]] std::vector<std::vector<BoneIndex>> pathsOf(const Figure& figure, const Twins& twins);

} // namespace rigwright::detect
