#include "core/mapping/detect/unit.hpp"

#include "core/mapping/detect/degree.hpp"

#include <fmt/format.h>

namespace rigwright::detect {
namespace {

struct Unit {
    std::string_view name;
    double metres;
    bool metric;
};

constexpr std::array commonUnits{Unit{"metres", 1, true},          Unit{"centimetres", 0.01, true},
                                 Unit{"millimetres", 0.001, true}, Unit{"decimetres", 0.1, false},
                                 Unit{"inches", 0.0254, false},    Unit{"feet", 0.3048, false}};

constexpr double usualMetres = 1.7;

} // namespace

UnitEstimate estimateUnit(const View& view, const BodyPlan& plan)
{
    Bounds body = view.trunk;
    for (const Verdict& leg : plan.legs())
        body.extend(Vec3(0, leg.stance.low, leg.stance.tip.z()));
    const bool human = plan.upright && plan.legs().size() == 1;
    const double extent = human ? body.sizes().y() : body.sizes().maxCoeff();
    const double units = (extent > 0.01 ? extent : 1) * view.figure.size;
    const std::string_view measure = human || body.sizes().y() > body.sizes().z() ? "tall" : "long";

    // People are all of a size, which tells an inch from a centimetre. A creature may be a cat or a dragon.
    const auto fit = [&](const Unit& unit) {
        return human || unit.metric ? likeness(units * unit.metres, usualMetres) : 0;
    };
    const Unit& best = *std::ranges::max_element(commonUnits, {}, fit);
    if (fit(best) > (human ? 0.74 : 0.2))
        return {best.metres, fmt::format("the file states no unit; taken as {}, which makes the character {:.2f} m {}",
                                         best.name, units * best.metres, measure)};
    return {usualMetres / units,
            fmt::format("the file states no unit; taken as {:.4g} m, which makes the character {:.2f} m {}",
                        usualMetres / units, usualMetres, measure)};
}

} // namespace rigwright::detect
