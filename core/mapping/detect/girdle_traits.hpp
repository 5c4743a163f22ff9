#pragma once

#include "core/mapping/detect/girdles.hpp"

namespace rigwright::detect {

/// Measures the girdle whose one or two members run along these paths. The mirror's normal is `unitAcross`.
[[nodiscard]] Girdle describeGirdle(const Figure& figure, std::vector<std::vector<BoneIndex>> paths,
                                    const Vec3& unitAcross);

} // namespace rigwright::detect
