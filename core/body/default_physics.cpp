#include "core/body/default_physics.hpp"

#include "core/body/body_tree.hpp"
#include "core/body/joint_limits.hpp"
#include "core/body/shape_fit.hpp"
#include "core/body/shapes.hpp"
#include "core/body/skin_samples.hpp"

#include <algorithm>

namespace rigwright {
namespace {

// Shares of the character's size.
constexpr double leastBodyLength = 0.01;
constexpr double leastLooseLength = 0.04;
/// The share of the skin for which an unmapped branch gets bodies of its own.
constexpr double leastLooseSkin = 0.04;

// The widest ratios of mass that an iterative solver keeps tight.
constexpr double mostToNeighbour = 8;
constexpr double mostToHeaviest = 60;

class Defaults {
public:
    explicit Defaults(const Character& character)
        : m_character(character),
          m_skeleton(character.skeleton),
          m_frames(jointFrames(character)),
          m_skin(sampleSkin(character)),
          m_size(sizeInSource(character)),
          m_parts(m_skeleton.size(), BodyPart::Link),
          m_physics(m_skeleton.size(), BonePhysics{.physicalized = false})
    {
    }

    PerBone<BonePhysics> run()
    {
        for (const MappingNode& node : m_character.mapping.nodes)
            for (const ChainRole role : {ChainRole::Auxiliary, ChainRole::Extension})
                chooseFromChain(node, role);
        chooseUnmapped();
        const BodyTree tree = bodyTree(m_character, m_physics);
        fitShapes(tree);
        evenOutMasses(tree);
        const PerBone<JointLimits> limits = defaultLimits(m_character, m_frames);
        for (const BoneIndex bone : m_skeleton.indices())
            setLimits(m_physics[bone], limits[bone]);
        return std::move(m_physics);
    }

private:
    void chooseFromChain(const MappingNode& node, ChainRole role)
    {
        if (node.type == NodeType::Effector)
            return;
        const std::vector<BoneIndex> joints = ikJointsOf(m_skeleton, m_character.mapping, node.chain(role));
        for (const BoneIndex bone : joints) {
            const bool ends = node.type == NodeType::Limb && role == ChainRole::Extension && bone == joints.back();
            if (node.type != NodeType::Limb)
                m_parts[bone] = bone == joints.back() ? BodyPart::Trunk : BodyPart::Slice;
            else if (ends)
                m_parts[bone] = node.kind == LimbKind::Head ? BodyPart::Head : BodyPart::End;
            // The last spine bone carries the limbs, and a hand its fingers, however short they are themselves.
            const bool carries = role == ChainRole::Extension && bone == joints.back();
            if (carries || m_frames[bone].length > leastBodyLength * m_size)
                m_physics[bone].physicalized = true;
        }
    }

    /// So that a limb which the mapping lacks still falls. With no skin to go by, only where it has no limbs at all.
    void chooseUnmapped()
    {
        PerBone<std::size_t> below(m_skeleton.size());
        std::size_t total = 0;
        const PerBone<BoneUse> uses = boneUses(m_skeleton, m_character.mapping);
        PerBone<bool> leadsToMapped(m_skeleton.size());
        for (const BoneIndex bone : m_skeleton.indices() | std::views::reverse) {
            below[bone] += m_skin[bone].size();
            total += m_skin[bone].size();
            if (const auto parent = m_skeleton[bone].parent) {
                below[*parent] += below[bone];
                leadsToMapped[*parent] = leadsToMapped[*parent] || leadsToMapped[bone] || uses[bone].node;
            }
        }
        const bool limbless = nodesOfType(m_character.mapping, NodeType::Limb).empty();
        const bool bodiless = std::ranges::none_of(m_physics, &BonePhysics::physicalized);
        PerBone<bool> onTrunk(m_skeleton.size(), bodiless);
        for (const BoneIndex bone : includedBones(m_character)) {
            const auto parent = m_skeleton[bone].parent;
            if (uses[bone].node || uses[bone].roll) {
                onTrunk[bone] = m_parts[bone] == BodyPart::Trunk || m_parts[bone] == BodyPart::Slice;
                continue;
            }
            onTrunk[bone] = bodiless || (parent && onTrunk[*parent]);
            const bool fleshy =
                !m_skin[bone].empty() && static_cast<double>(below[bone]) > leastLooseSkin * static_cast<double>(total);
            if (onTrunk[bone] && !leadsToMapped[bone] && (total > 0 ? fleshy : limbless) &&
                m_frames[bone].length > leastLooseLength * m_size)
                m_physics[bone].physicalized = true;
        }
    }

    /// Nearly out to the shoulders or hips.
    double trunkHalfWidth() const
    {
        const MappingNode* pelvis = findPelvis(m_character.mapping);
        const Vec3 left = m_character.space.up.cross(m_character.space.front);
        double widest = 0;
        for (const MappingNode* limb : nodesOfType(m_character.mapping, NodeType::Limb)) {
            if (!pelvis || !pelvis->extension || !limb->extension || limb->side == Side::Centre)
                continue;
            const Vec3 offset =
                m_frames[limb->extension->first].originInSource - m_frames[pelvis->extension->first].originInSource;
            widest = std::max(widest, std::abs(offset.dot(left)));
        }
        return std::clamp(0.8 * widest, 0.04 * m_size, 0.075 * m_size);
    }

    void fitShapes(const BodyTree& tree)
    {
        PerBone<std::vector<Vec3>> skins = m_skin;
        for (const BoneIndex bone : m_skeleton.indices())
            if (const auto body = tree.carriers[bone]; body && body != bone)
                std::ranges::copy(m_skin[bone], std::back_inserter(skins[*body]));
        const Proportions proportions{m_size, trunkHalfWidth()};
        const bool bare = std::ranges::all_of(m_skin, &std::vector<Vec3>::empty);
        for (const BoneIndex bone : m_skeleton.indices()) {
            // Where the others have skin, a bone without any must not stand out of it.
            const BodyPart part = bare || !skins[bone].empty() ? m_parts[bone] : BodyPart::Link;
            m_physics[bone].shape = fitBody(m_frames[bone], part, skins[bone], proportions);
        }
    }

    void evenOutMasses(const BodyTree& tree)
    {
        const auto volume = [&](BoneIndex body) { return volumeOf(m_physics[body].shape); };
        PerBone<double> neighbours(m_skeleton.size());
        double largest = 0;
        for (const BoneIndex body : tree.bodies) {
            largest = std::max(largest, volume(body));
            if (const auto parent = tree.parents[body]) {
                neighbours[body] = std::max(neighbours[body], volume(*parent));
                neighbours[*parent] = std::max(neighbours[*parent], volume(body));
            }
        }
        for (const BoneIndex body : tree.bodies) {
            const double wanted = std::max(neighbours[body] / mostToNeighbour, largest / mostToHeaviest);
            m_physics[body].density *= std::clamp(wanted / volume(body), 1.0, 1000.0);
        }
    }

    const Character& m_character;
    const Skeleton& m_skeleton;
    PerBone<JointFrame> m_frames;
    PerBone<std::vector<Vec3>> m_skin;
    double m_size;
    PerBone<BodyPart> m_parts;
    PerBone<BonePhysics> m_physics;
};

} // namespace

PerBone<BonePhysics> defaultPhysics(const Character& character)
{
    return Defaults(character).run();
}

PerBone<BonePhysics> physicsOf(const Character& character)
{
    return physicsOf(character, defaultPhysics(character));
}

PerBone<BonePhysics> physicsOf(const Character& character, PerBone<BonePhysics> defaults)
{
    for (const BoneIndex bone : defaults.indices())
        if (const auto& own = character.boneSettings[bone].physics)
            defaults[bone] = *own;
    return defaults;
}

} // namespace rigwright
