#include "core/body/default_physics.hpp"

#include "core/character/character.hpp"
#include "core/character/hierarchy.hpp"
#include "core/character/rigid_frames.hpp"
#include "core/mapping/ik_plane.hpp"

#include <algorithm>
#include <cmath>

namespace rigwright {
namespace {

constexpr double radiusPerLength = 0.15;
constexpr double leastLengthPerSize = 0.02; ///< So that no body is without volume.
constexpr double fullFoldDegrees = 150;

/// The solid that a bone stands for, in the source's space.
struct Segment {
    Vec3 along = Vec3::Zero(); ///< From the joint to the bone's end.
    Vec3 normal = Vec3::UnitX();
};

/// Degrees each way about the IK normal, across it, and along the bone.
Vec3 freedomOf(const MappingNode& node, ChainRole role, std::size_t joint)
{
    if (node.type == NodeType::Pelvis)
        return Vec3::Zero();
    if (role == ChainRole::Auxiliary || node.type == NodeType::Spine)
        return {20, 15, 15};
    const bool ballJoint = node.type == NodeType::Limb && joint == 0 && node.side != Side::Centre;
    return ballJoint ? Vec3(70, 50, 30) : Vec3(35, 25, 20);
}

class Defaults {
public:
    explicit Defaults(const Character& character)
        : m_character(character),
          m_skeleton(character.skeleton),
          m_rest(toModel(m_skeleton, restPose(m_skeleton))),
          m_segments(m_skeleton.size()),
          m_physics(m_skeleton.size(), BonePhysics{.physicalized = false})
    {
    }

    PerBone<BonePhysics> run()
    {
        measureBones();
        for (const MappingNode& node : m_character.mapping.nodes)
            for (const ChainRole role : {ChainRole::Auxiliary, ChainRole::Extension})
                if (node.chain(role))
                    fitChain(node, role);

        Bounds bounds;
        for (const BoneIndex bone : includedBones(m_character))
            bounds.extend(at(bone));
        const double size = bounds.diagonal().norm();
        const double leastLength = leastLengthPerSize * (size > 0 ? size : 1 / m_character.space.metresPerUnit);
        const PerBone<Transform> frames = rigidRestFrames(m_skeleton);
        for (const BoneIndex bone : m_skeleton.indices())
            m_physics[bone].shape = capsuleAlong(m_segments[bone], frames[bone].rotation, leastLength);
        return std::move(m_physics);
    }

private:
    Vec3 at(BoneIndex bone) const { return m_rest[bone].translation(); }

    /// A bone ends amid its children. One that has none, and no stated end, carries on half as far as its parent.
    void measureBones()
    {
        const Hierarchy hierarchy(m_skeleton);
        for (const BoneIndex index : m_skeleton.indices()) {
            const Bone& bone = m_skeleton[index];
            Segment& segment = m_segments[index];
            segment.normal = m_character.space.up.cross(m_character.space.front);
            const auto children = hierarchy.children(index);
            for (const BoneIndex child : children)
                segment.along += (at(child) - at(index)) / static_cast<double>(children.size());
            if (children.empty() && bone.endInBone)
                segment.along = m_rest[index] * *bone.endInBone - at(index);
            else if (children.empty() && bone.parent)
                segment.along = (at(index) - at(*bone.parent)) / 2;
        }
    }

    void fitChain(const MappingNode& node, ChainRole role)
    {
        const Vec3 normal = normalInModel(*node.chain(role), m_rest);
        const std::vector<BoneIndex> joints = ikJointsOf(m_skeleton, m_character.mapping, node.chain(role));
        const bool folds = node.type == NodeType::Limb && role == ChainRole::Extension &&
                           (node.kind == LimbKind::Leg || node.kind == LimbKind::Arm || node.kind == LimbKind::Wing);
        for (std::size_t i = 0; i < joints.size(); ++i) {
            Segment& segment = m_segments[joints[i]];
            BonePhysics& physics = m_physics[joints[i]];
            const bool last = i + 1 == joints.size();
            if (!last)
                segment.along = at(joints[i + 1]) - at(joints[i]);
            if (node.type != NodeType::Pelvis)
                segment.normal = normal;
            physics.physicalized = physics.physicalized || node.type != NodeType::Effector;
            physics.upperLimitDegrees = freedomOf(node, role, i);
            physics.lowerLimitDegrees = Vec3::Zero() - physics.upperLimitDegrees;
            if (folds && i > 0 && !last)
                makeHinge(physics, m_segments[joints[i - 1]].along, segment);
        }
    }

    /// From straight to folded. A joint that clearly rests bent against the plane, such as a hock, folds that way.
    static void makeHinge(BonePhysics& physics, const Vec3& above, const Segment& below)
    {
        const double bend = toDegrees(std::atan2(above.cross(below.along).dot(below.normal), above.dot(below.along)));
        const double folded = bend < -10 ? -fullFoldDegrees : fullFoldDegrees;
        physics.lowerLimitDegrees = {std::min({-bend, folded - bend, 0.0}), 0, 0};
        physics.upperLimitDegrees = {std::max({-bend, folded - bend, 0.0}), 0, 0};
    }

    static BoneShape capsuleAlong(const Segment& segment, const Quat& sourceFromBone, double leastLength)
    {
        const Vec3 z = directionOr(segment.along, segment.normal.unitOrthogonal());
        const Vec3 x = directionOr(rejectFrom(segment.normal, z), z.unitOrthogonal());
        Mat3 sourceFromShape;
        sourceFromShape << x, z.cross(x), z;
        const double length = std::max(segment.along.norm(), leastLength);
        return {.type = ShapeType::Capsule,
                .halfExtents = Vec3(radiusPerLength, radiusPerLength, 0.5) * length,
                .centreInBone = sourceFromBone.conjugate() * segment.along / 2,
                .boneFromShape = (sourceFromBone.conjugate() * Quat(sourceFromShape)).normalized()};
    }

    const Character& m_character;
    const Skeleton& m_skeleton;
    ModelPose m_rest;
    PerBone<Segment> m_segments;
    PerBone<BonePhysics> m_physics;
};

} // namespace

PerBone<BonePhysics> defaultPhysics(const Character& character)
{
    return Defaults(character).run();
}

PerBone<BonePhysics> physicsOf(const Character& character)
{
    PerBone<BonePhysics> physics = defaultPhysics(character);
    for (const BoneIndex bone : physics.indices())
        if (const auto& own = character.boneSettings[bone].physics)
            physics[bone] = *own;
    return physics;
}

} // namespace rigwright
