#include "tests/support/accessories.hpp"

#include "tests/support/rig_sketch.hpp"

#include <fmt/format.h>

#include <cmath>

namespace rigwright::test {
namespace {

class Dresser {
public:
    explicit Dresser(const Character& mapped) : m_mapped(mapped), m_rest(restInCharacter(mapped)), m_sketch(mapped)
    {
        Bounds bounds;
        for (const MappingNode& node : mapped.mapping.nodes)
            bounds.extend(at(node.extension->first)).extend(at(node.extension->last));
        m_size = bounds.sizes().maxCoeff();
    }

    Character wearing(Accessory accessory)
    {
        for (const MappingNode* limb : nodesOfType(m_mapped.mapping, NodeType::Limb)) {
            const std::vector<BoneIndex> joints = ikJointsOf(m_mapped.skeleton, m_mapped.mapping, limb->extension);
            if (limb->kind == LimbKind::Head)
                dressHead(accessory, joints.back());
            if (limb->kind == LimbKind::Arm || limb->kind == LimbKind::Leg)
                dressLimb(accessory, *limb, joints);
        }
        const MappingNode* leg = findNode(m_mapped.mapping, "LeftLeg");
        const MappingNode* spine = findNode(m_mapped.mapping, "Spine");
        if (leg && spine && findNode(m_mapped.mapping, "LeftArm"))
            dressTorso(accessory, leg->extension->first, spine->extension->last);
        return m_sketch.character();
    }

private:
    [[nodiscard]] Vec3 at(BoneIndex bone) const { return m_rest[bone].translation(); }

    /// Offsets are from the parent, as shares of the body's size.
    void addStrand(BoneIndex parent, const Vec3& from, const Vec3& to, int count)
    {
        m_sketch.chain(
            m_mapped.skeleton[parent].name,
            strand(fmt::format("extra{}_", ++m_added), at(parent) + from * m_size, at(parent) + to * m_size, count),
            {0.01 * m_size});
    }

    void addPair(BoneIndex parent, const Vec3& from, const Vec3& to, int count)
    {
        const Vec3 mirror(-1, 1, 1);
        addStrand(parent, from, to, count);
        addStrand(parent, from.cwiseProduct(mirror), to.cwiseProduct(mirror), count);
    }

    void dressHead(Accessory accessory, BoneIndex skull)
    {
        if (accessory == Accessory::Hair) {
            addPair(skull, {0.06, 0.1, -0.03}, {0.2, -0.45, -0.1}, 6);
            addPair(skull, {0.05, 0.08, 0.04}, {0.06, -0.12, 0.06}, 3);
            addStrand(skull, {0, 0.08, -0.07}, {0, -0.3, -0.14}, 5);
            addStrand(skull, {0, 0.12, 0.03}, {0, 0.05, 0.08}, 2);
        } else if (accessory == Accessory::Ears) {
            addPair(skull, {0.03, 0.07, 0}, {0.1, 0.3, -0.03}, 3);
        } else if (accessory == Accessory::Face) {
            for (int i = 0; i < 20; ++i) {
                const Vec3 place(0.01 + 0.002 * i, 0.004 * ((7 * i) % 20), 0.05);
                addPair(skull, place, place + Vec3(0, 0, 0.005), 1);
            }
        }
    }

    void dressTorso(Accessory accessory, BoneIndex hip, BoneIndex chest)
    {
        const BoneIndex pelvis = findPelvis(m_mapped.mapping)->extension->first;
        const double width = std::abs(at(hip).x()) / m_size;
        const double drop = 0.85 * at(pelvis).y() / m_size;
        for (int i = 0; i < 8 && accessory == Accessory::Skirt; ++i) {
            const Vec3 out(std::sin(toRadians(45 * i)), 0, std::cos(toRadians(45 * i)));
            addStrand(pelvis, out * (width + 0.03), out * (width + 0.12) - Vec3(0, drop, 0), 4);
        }
        if (accessory == Accessory::Cape) {
            addPair(chest, {0.08, 0.06, -0.06}, {0.17, -0.55, -0.15}, 5);
            addStrand(chest, {0, 0.06, -0.07}, {0, -0.55, -0.18}, 5);
        }
    }

    void dressLimb(Accessory accessory, const MappingNode& limb, std::span<const BoneIndex> joints)
    {
        const Skeleton& skeleton = m_mapped.skeleton;
        const auto name = [&] { return fmt::format("extra{}", ++m_added); };
        if (accessory == Accessory::Weapon && limb.kind == LimbKind::Arm && limb.side == Side::Right)
            addStrand(joints.back(), {-0.03, 0, 0.02}, {-0.03, 0, 0.6}, 2);
        if (accessory == Accessory::Controls && joints.size() > 1) {
            const std::string& root = skeleton[BoneIndex{0}].name;
            const Vec3 ahead(0, 0, (limb.kind == LimbKind::Leg ? 0.3 : -0.3) * m_size);
            m_sketch.chain(root, {{name(), at(joints.back())}, {name(), at(joints.back()) + ahead / 5}}, bare);
            m_sketch.chain(root, {{name(), at(joints[1]) + ahead}}, bare);
        }
        for (std::size_t i = 1; i < joints.size() && accessory == Accessory::TwistBones; ++i)
            for (const double share : {0.33, 0.66})
                m_sketch.chain(skeleton[joints[i - 1]].name,
                               {{name(), at(joints[i - 1]) + share * (at(joints[i]) - at(joints[i - 1]))}},
                               {0.01 * m_size});
    }

    const Character& m_mapped;
    ModelPose m_rest;
    RigSketch m_sketch;
    double m_size = 1;
    int m_added = 0;
};

} // namespace

Character wearing(const Character& mapped, Accessory accessory)
{
    return Dresser(mapped).wearing(accessory);
}

} // namespace rigwright::test
