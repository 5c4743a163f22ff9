#include "tests/core/pose/posing_rig.hpp"

#include "core/ik/bone_edits.hpp"
#include "core/ik/goal_edits.hpp"
#include "core/mapping/ik_plane.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/random.hpp"

namespace rigwright::test {

PosingRig::PosingRig(const std::vector<JointAt>& joints, Disguise disguise)
{
    std::mt19937 random(static_cast<unsigned>(joints.size()));
    const auto anyAxes = [&] { return disguise == Disguise::None ? Quat::Identity() : randomRotation(random); };
    if (disguise != Disguise::None)
        character.space = {.up = Vec3::UnitZ(), .front = -Vec3::UnitY(), .metresPerUnit = 0.01, .groundHeight = 7};
    const std::array<Vec3, 4> scales{Vec3(1, 1, 1), Vec3(40, 40, 40), Vec3(3, -3, 3), Vec3(2, 3, -5)};
    character.skeleton.add(makeBone("Armature", {}, {.rotation = anyAxes(), .scale = scales.at(toSize(disguise))}));
    for (const JointAt& joint : joints) {
        const BoneIndex parent = bone(joint.parent.empty() ? "Armature" : joint.parent);
        const Vec3 offset = restInCharacter(character)[parent].inverse() * joint.position;
        character.skeleton.add(makeBone(joint.name, parent, {offset, anyAxes()}));
    }
    character.boneSettings.resize(character.skeleton.size());
}

NodeId PosingRig::map(NodeType type, LimbKind kind, std::string_view first, std::string_view last,
                      std::optional<NodeId> parent)
{
    const Chain chain = makeChain(character.skeleton, restInCharacter(character), bone(first), bone(last), type, kind);
    return addNode(character.mapping,
                   {.type = type, .name = std::string(first), .parent = parent, .kind = kind, .extension = chain});
}

Mat3 PosingRig::change(std::string_view name, const PoseRequest& request) const
{
    return posed(request).bones[bone(name)].linear() * restInCharacter(character)[bone(name)].linear().inverse();
}

double PosingRig::degreesAbout(const Vec3& axis, std::string_view name, const PoseRequest& request) const
{
    const Mat3 turn = change(name, request);
    CHECK(isNear(turn * axis, axis));
    const Vec3 mark = axis.unitOrthogonal();
    return toDegrees(std::atan2(mark.cross(turn * mark).dot(axis), mark.dot(turn * mark)));
}

void PosingRig::move(NodeId node, const Vec3& position)
{
    REQUIRE(moveGoal(character, handle(node), position));
}

void PosingRig::turn(std::string_view name, const Vec3& axis, double degrees)
{
    REQUIRE(turnBone(character, posed(), bone(name), rotationAbout(axis, toRadians(degrees))));
}

bool isNear(const Vec3& a, const Vec3& b, double tolerance)
{
    const bool close = (a - b).norm() < tolerance;
    if (!close)
        UNSCOPED_INFO(a.transpose() << " against " << b.transpose());
    return close;
}

} // namespace rigwright::test
