#pragma once

#include "core/mapping/detect/view.hpp"

namespace rigwright::detect {

/// The best account of one figure: its mirror plane and its axes. `planBody` gives the rest.
struct Reading {
    Symmetry symmetry;
    std::vector<Girdle> girdles;
    Axes axes;
    double fitness = 0;      ///< How symmetric and well stood the figure is; comparable between poses.
    double expected = 0;     ///< What it gains for having the axes that the file states.
    double facingMargin = 0; ///< By how much the evidence favours this front over its opposite.
};

/// Scores whole-body plans under each likely mirror plane and way up. Axes that the user has fixed are kept.
[[nodiscard]] Reading readFigure(const Figure& figure);

} // namespace rigwright::detect
