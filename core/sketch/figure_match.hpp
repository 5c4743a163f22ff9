#pragma once

#include "core/sketch/figure_plan.hpp"

#include <map>

namespace rigwright::sketch {

/// What the parts of one figure are called in another. The name of a part that is gone is empty.
struct Renaming {
    std::map<std::string, std::string> names;

    /// A name that is not listed stays as it is.
    [[nodiscard]] std::string operator()(const std::string& name) const;
};

struct FigureMatch {
    Renaming bones;
    Renaming nodes;
};

/// Limbs are named by their order along the body, so a name may pass to another limb. They are therefore matched by
/// stroke and side, and only those left over by name; their bones go by their place in the limb.
[[nodiscard]] FigureMatch matchFigures(const FigurePlan& before, const FigurePlan& after);

} // namespace rigwright::sketch
