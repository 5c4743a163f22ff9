#include "core/body/physics_edits.hpp"

#include "core/body/automatic_shapes.hpp"
#include "core/body/default_physics.hpp"
#include "core/body/joint_limits.hpp"
#include "core/character/shapes.hpp"
#include "core/mapping/edits/mirror.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace rigwright {
namespace {

/// Moves a shape between joints. `factors` scale it along their axes: all alike, but for a mirror's sign.
BoneShape moved(BoneShape shape, const JointFrame& from, const JointFrame& to, const Vec3& factors)
{
    const Vec3 signs = factors.cwiseSign();
    Quat turn = from.boneFromJoint.conjugate() * shape.boneFromShape;
    turn.vec() = turn.vec().cwiseProduct(signs) * signs.prod();
    shape.boneFromShape = (to.boneFromJoint * turn).normalized();
    shape.centreInBone = to.boneFromJoint * (from.boneFromJoint.conjugate() * shape.centreInBone).cwiseProduct(factors);
    shape.halfExtents *= factors.z();
    return shape;
}

/// The joint's axis that a mirror turns round: X where the twins' IK planes are mirror images too, and otherwise Y.
int mirroredAxis(const SourceSpace& space, const JointFrame& left, const JointFrame& right)
{
    const Vec3 across = space.up.cross(space.front);
    const Vec3 normal = left.sourceFromJoint * Vec3::UnitX();
    return (2 * normal.dot(across) * across - normal).dot(right.sourceFromJoint * Vec3::UnitX()) >= 0 ? 0 : 1;
}

double cubicMetres(const Project& project, const BoneShape& shape)
{
    return volumeOf(shape) * std::pow(project.space.metresPerUnit, 3);
}

} // namespace

double massOf(const Project& project, const BonePhysics& physics)
{
    return physics.density * cubicMetres(project, physics.shape);
}

double totalMass(const Project& project, const PerBone<BonePhysics>& physics)
{
    double total = 0;
    for (const BoneIndex bone : includedBones(project))
        total += physics[bone].physicalized ? massOf(project, physics[bone]) : 0;
    return total;
}

Status setMass(const Project& project, BonePhysics& physics, double kilograms)
{
    const double density = kilograms / cubicMetres(project, physics.shape);
    if (!std::isnormal(density))
        return refusal("the shape has no volume, so it can have no mass");
    physics.density = density;
    return {};
}

Status setTotalMass(Character& character, const BodyFit& fit, double kilograms)
{
    const double factor = kilograms / totalMass(character, physicsOf(character, fit.defaultPhysics()));
    if (!std::isnormal(factor) || factor < 0)
        return refusal("the mass must be above 0, and some bone must be physicalized");
    if (const double defaults = totalMass(character, fit.defaultPhysics()); defaults > 0)
        character.body.kilograms = factor * defaults;
    for (BoneSettings& settings : character.boneSettings)
        if (settings.physics)
            settings.physics->density *= factor;
    return {};
}

void reshape(BonePhysics& physics, const BoneShape& shape)
{
    if (const double shrinking = volumeOf(physics.shape) / volumeOf(shape); physics.useMass && std::isnormal(shrinking))
        physics.density *= shrinking;
    physics.shape = shape;
    physics.shape.halfExtents = outerHalfExtents(shape);
}

Status setLimit(BonePhysics& physics, LimitEnd end, int axis, double degrees)
{
    double& lower = physics.lowerLimitDegrees[axis];
    double& upper = physics.upperLimitDegrees[axis];
    if (end == LimitEnd::Lower && degrees > upper)
        return refusal(fmt::format("the lower limit must be from -360 to {:.4g}, the upper limit", upper));
    if (end == LimitEnd::Upper && degrees < lower)
        return refusal(fmt::format("the upper limit must be from {:.4g}, the lower limit, to 360", lower));
    (end == LimitEnd::Lower ? lower : upper) = degrees;
    return {};
}

void resetJointLimits(Project& project, const BodyFit& fit)
{
    for (const BoneIndex bone : project.skeleton.indices())
        if (auto& own = project.boneSettings[bone].physics)
            setLimits(*own, limitsOf(fit.defaultPhysics()[bone]));
}

void resetPhysics(Project& project)
{
    for (BoneSettings& settings : project.boneSettings)
        settings.physics.reset();
    project.body.kilograms.reset();
}

void mirrorBody(Character& character, const BodyFit& fit, BodyLayer layer, BoneIndex bone, BoneIndex twin)
{
    const JointFrame& from = fit.frames()[bone];
    const JointFrame& to = fit.frames()[twin];
    const int flipped = mirroredAxis(character.space, from, to);
    const Vec3 signs = Vec3::Ones() - 2 * Vec3::Unit(flipped);
    if (layer == BodyLayer::Display) {
        DisplayShape display = fit.display(character, bone);
        display.shape = moved(display.shape, from, to, signs);
        character.boneSettings[twin].display = display;
        keepOwnShapes(character.boneSettings[twin], fit, twin);
        return;
    }
    const BonePhysics& original = fit.physics(character, bone);
    BonePhysics image = original;
    image.shape = moved(original.shape, from, to, signs);
    for (const int axis : {1 - flipped, 2}) {
        image.lowerLimitDegrees[axis] = 0 - original.upperLimitDegrees[axis];
        image.upperLimitDegrees[axis] = 0 - original.lowerLimitDegrees[axis];
    }
    character.boneSettings[twin].physics = image;
    keepOwnShapes(character.boneSettings[twin], fit, twin);
}

Status mirrorLeftToRight(Character& character, const BodyFit& fit, BodyLayer layer, std::span<const BoneIndex> bones)
{
    bool mirrored = false;
    for (const auto& [left, right] : twinBones(character)) {
        if (std::ranges::count(bones, left) + std::ranges::count(bones, right) == 0)
            continue;
        mirrorBody(character, fit, layer, left, right);
        mirrored = true;
    }
    return mirrored ? Status() : refusal("none of these bones has a twin on the other side");
}

Status copyPhysics(Character& character, const Character& other, const BoneMap& sources)
{
    if (std::ranges::none_of(sources, [](const auto& source) { return source.has_value(); }))
        return refusal("no bone is matched, so there is nothing to load");
    const PerBone<BonePhysics> theirs = physicsOf(other);
    const PerBone<JointFrame> from = jointFrames(other);
    const BodyFit fit(character);
    const PerBone<JointFrame>& to = fit.frames();
    const PerBone<Transform> theirRest = rigidRestFrames(other.skeleton);
    const PerBone<Transform> rest = rigidRestFrames(character.skeleton);
    // A .gcha states no unit and no bone ends, so numbers for the very same bones are best taken as they are.
    const bool sameBones = std::ranges::all_of(sources.indices(), [&](BoneIndex bone) {
        return !sources[bone] || toAffine(rest[bone]).isApprox(toAffine(theirRest[*sources[bone]]), 1e-5);
    });
    const Vec3 factors = Vec3::Constant(other.space.metresPerUnit / character.space.metresPerUnit);
    for (const BoneIndex bone : sources.indices()) {
        if (!sources[bone])
            continue;
        BonePhysics& physics = character.boneSettings[bone].physics.emplace(theirs[*sources[bone]]);
        if (!sameBones)
            physics.shape = moved(physics.shape, from[*sources[bone]], to[bone], factors);
        keepOwnShapes(character.boneSettings[bone], fit, bone);
    }
    return {};
}

BoneMap matchById(const Character& from, const Character& to)
{
    const std::vector<BoneIndex> ours = includedBones(from);
    const std::vector<BoneIndex> theirs = includedBones(to);
    BoneMap counterparts(from.skeleton.size());
    for (std::size_t id = 0; id < std::min(ours.size(), theirs.size()); ++id)
        counterparts[ours[id]] = theirs[id];
    return counterparts;
}

} // namespace rigwright
