#pragma once

#include "core/mapping/detect/digits.hpp"

/// Each gives a unit normal in the figure's space, as `Chain::normalInFirst` means it.
namespace rigwright::detect {

/// From a chain's kind and the character's axes alone.
[[nodiscard]] Vec3 naturalPlane(const View& view, NodeType type, LimbKind kind, const Vec3& directionInFigure);

/// From the extension's bend at rest, else from the clips, else the natural one.
[[nodiscard]] Vec3 limbPlane(const View& view, const LimbParts& limb, LimbKind kind);

/// Likewise, but a straight finger curls about the line of its hand's knuckles.
[[nodiscard]] Vec3 digitPlane(const View& view, const Digit& digit, std::span<const Digit> all, LimbKind kind);

} // namespace rigwright::detect
