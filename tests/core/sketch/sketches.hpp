#pragma once

#include "core/sketch/sketch_edits.hpp"
#include "tests/core/sketch/drawings.hpp"
#include "tests/support/mapped_figure.hpp"

/// Whole sketches, drawn without a window.
namespace rigwright::test {

[[nodiscard]] inline Sketch sketchOf(const Polyline& spine, const std::vector<Polyline>& limbs)
{
    Sketch result;
    valueOf(sketch::drawStroke(result, StrokeKind::Spine, spine));
    for (const Polyline& limb : limbs)
        valueOf(sketch::drawStroke(result, StrokeKind::Limb, limb));
    sketch::storeAsRead(result);
    return result;
}

[[nodiscard]] inline Sketch bipedSketch()
{
    return sketchOf(spineDrawnDownward, {armDrawnInward, straightLeg});
}

[[nodiscard]] inline Vec3 jointAt(const Character& character, std::string_view bone)
{
    return restInCharacter(character)[boneNamed(character, bone)].translation();
}

[[nodiscard]] inline Polyline ovalAt(const Vec2& centre, const Vec2& radii)
{
    Polyline oval;
    for (int step = 0; step <= 24; ++step)
        oval.emplace_back(centre +
                          radii.cwiseProduct(Vec2(std::cos(toRadians(15 * step)), std::sin(toRadians(15 * step)))));
    return oval;
}

} // namespace rigwright::test
