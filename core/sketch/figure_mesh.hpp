#pragma once

#include "core/character/mesh.hpp"
#include "core/sketch/figure_plan.hpp"

namespace rigwright::sketch {

/// A mannequin of smooth closed sleeves, in the plan's space. An influence's joint is the index of its bone.
[[nodiscard]] Geometry meshFigure(const FigurePlan& plan);

} // namespace rigwright::sketch
