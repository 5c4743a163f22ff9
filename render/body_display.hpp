#pragma once

#include "core/body/joint_limits.hpp"
#include "core/body/perception.hpp"
#include "core/body/posed_shapes.hpp"
#include "render/scene.hpp"

namespace rigwright {

/// A lit solid.
void drawShape(Overlay& overlay, const PlacedShape& shape, const QColor& colour);

/// Display shapes in their colours; bodies in their tag's, or without one in their bone's.
void drawShapes(Scene& scene, const BodyFit& fit, BodyLayer layer, std::span<const BoneIndex> selected);

/// At each of these bones that has a joint, a fan for each axis over the angles that the ragdoll allows.
void drawJointLimits(Scene& scene, const BodyFit& fit, std::span<const BoneIndex> bones);

void drawBoxEdges(Overlay& overlay, const Bounds& box, const QColor& colour);
/// The faces that are open to the air, moved by `origin`.
void drawVoxels(Overlay& overlay, const Voxels& voxels, const Vec3& origin, const QColor& colour);

} // namespace rigwright
