#pragma once

#include "core/character/character.hpp"
#include "core/skin/falloff.hpp"
#include "render/overlay.hpp"

namespace rigwright {

class Camera;

using Paint = std::vector<std::vector<Colour>>; ///< For `Scene::paint`.

/// From blue at 0, through green, to red at 1. Exactly 0 is grey, so that the least weight can be seen.
[[nodiscard]] Colour heatColour(float weight);

/// The weight of these bones on every mesh; with none, a blend of a colour for each bone.
/// Vertices that are left where no capsule reaches are magenta.
[[nodiscard]] Paint heatMap(const Character& character, std::span<const BoneIndex> bones);

/// The unit direction square to the capsule in which it is seen to be widest.
[[nodiscard]] Vec3 sideOf(const FalloffCapsule& capsule, const Camera& camera);

enum class CapsuleShape { Outer, Inner };
/// Its outline as seen, and a ring at each end.
void drawCapsule(Overlay& overlay, const FalloffCapsule& capsule, CapsuleShape shape, const Camera& camera,
                 const QColor& colour, float widthPixels);

} // namespace rigwright
