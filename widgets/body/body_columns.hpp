#pragma once

#include "widgets/body/bone_column.hpp"

namespace rigwright {

class BodyFit;

/// Gives the defaults of the document's character as it is now.
using FitSource = std::function<const BodyFit&()>;

/// Auto Compute takes its shapes from `fitToGeometry`, which may have meshes that the character has not.
[[nodiscard]] std::vector<Column> displayColumns(const FitSource& fit, const FitSource& fitToGeometry);
[[nodiscard]] std::vector<Column> physicsColumns(const FitSource& fit);

} // namespace rigwright
