#include "core/body/posed_shapes.hpp"

#include <algorithm>

namespace rigwright {

std::vector<PosedShape> posedShapes(const Character& character, const BodyFit& fit, BodyLayer layer,
                                    const ModelPose& pose)
{
    std::vector<PosedShape> shapes;
    for (const BoneIndex bone : includedBones(character)) {
        const DisplayShape& display = fit.display(character, bone);
        const BonePhysics& physics = fit.physics(character, bone);
        const bool shown = layer == BodyLayer::Display;
        if (shown ? display.enabled : physics.physicalized)
            shapes.push_back(
                {bone, place(shown ? display.shape : physics.shape, pose[bone], character.space.metresPerUnit)});
    }
    return shapes;
}

std::vector<ShapeHit> hitShapes(std::span<const PosedShape> shapes, const Vec3& origin, const Vec3& unitDirection)
{
    std::vector<ShapeHit> hits;
    for (const auto& [bone, shape] : shapes)
        if (const auto distance = hitDistance(shape, origin, unitDirection))
            hits.push_back({bone, origin + unitDirection * *distance});
    std::ranges::sort(hits, {}, [&](const ShapeHit& hit) { return hit.point.dot(unitDirection); });
    return hits;
}

std::vector<BoneIndex> bonesHit(std::span<const PosedShape> shapes, const Vec3& origin, const Vec3& unitDirection)
{
    std::vector<BoneIndex> bones;
    std::ranges::transform(hitShapes(shapes, origin, unitDirection), std::back_inserter(bones), &ShapeHit::bone);
    return bones;
}

void setShape(Character& character, const BodyFit& fit, BodyLayer layer, BoneIndex bone, const BoneShape& shape)
{
    if (layer == BodyLayer::Display) {
        DisplayShape& display = fit.ownDisplay(character, bone);
        display.autoCompute = false;
        display.shape = shape;
    } else {
        BonePhysics& physics = fit.ownPhysics(character, bone);
        physics.autoSize = false;
        reshape(physics, shape);
    }
}

PlacedShape scaled(PlacedShape shape, Vec3 factors)
{
    if (shape.type != ShapeType::Box && factors.x() == 1)
        factors.x() = shape.type == ShapeType::Sphere && factors.y() == 1 ? factors.z() : factors.y();
    shape.halfExtents = outerHalfExtents({shape.type, shape.halfExtents.cwiseProduct(factors)});
    return shape;
}

} // namespace rigwright
