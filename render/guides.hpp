#pragma once

#include "core/character/character.hpp"
#include "render/overlay.hpp"

namespace rigwright {

/// Each chain's IK plane, as a sheet on the side that its middle joint goes to as it folds.
/// Those of arms, legs and wings are always drawn; the rest only for the `selected` nodes.
void drawIkPlanes(Overlay& overlay, const Character& character, const ModelPose& pose,
                  std::span<const NodeId> selected);

/// Red, green and blue for X, Y and Z.
[[nodiscard]] QColor axisColour(int axis);

/// Arrows from `origin` to the character's left, up and front.
void drawCharacterAxes(Overlay& overlay, const Vec3& origin, double length);

} // namespace rigwright
