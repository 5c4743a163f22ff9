#include "core/body/default_physics.hpp"

#include "core/body/body_tree.hpp"
#include "core/body/joint_limits.hpp"
#include "core/body/physics_edits.hpp"
#include "core/body/shape_fit.hpp"
#include "core/body/skin_samples.hpp"
#include "core/character/shapes.hpp"
#include "core/character/skinning.hpp"

#include <algorithm>

namespace rigwright {
namespace {

// Shares of the character's size.
constexpr double leastBodyLength = 0.01;
constexpr double leastLooseLength = 0.03;
/// An unmapped branch of the trunk gets bodies of its own if it is this long, or has this share of the skin.
constexpr double leastLooseReach = 0.2;
constexpr double leastLooseSkin = 0.04;

// The widest ratios of mass that an iterative solver keeps tight.
constexpr double mostToNeighbour = 8;
constexpr double mostToHeaviest = 60;

/// A bone and all that hangs from it.
struct Branch {
    std::size_t samples = 0; ///< Of the skin.
    double reach = 0;        ///< Along its longest path.
    bool mapped = false;     ///< Whether any of it is.
};

/// A sword that rides on a socket is no part of the hand.
Character withoutProps(Character character)
{
    const PerBone<BoneUse> uses = boneUses(character.skeleton, character.mapping);
    const auto isProp = [&](const Mesh& mesh) {
        const auto bone = rigidBoneOf(mesh);
        return bone && !uses[*bone].node && std::ranges::any_of(character.mapping.nodes, [&](const MappingNode& node) {
                   return node.type == NodeType::Limb && node.kind == LimbKind::Arm && node.extension &&
                          descendsFrom(character.skeleton, *bone, node.extension->last);
               });
    };
    if (!std::ranges::all_of(character.meshes, [](const Mesh& mesh) { return rigidBoneOf(mesh).has_value(); }))
        std::erase_if(character.meshes, isProp);
    return character;
}

BodyPart endOfLimb(LimbKind kind)
{
    if (kind == LimbKind::Head)
        return BodyPart::Head;
    return kind == LimbKind::Leg ? BodyPart::Foot : BodyPart::End;
}

/// Of the box that is fitted to it. Flesh has no corners, and is rounded off where no other body carries it on.
double filledShare(BodyPart part)
{
    if (part == BodyPart::Link || part == BodyPart::Slice)
        return 0.9;
    return part == BodyPart::Trunk ? 0.8 : 0.7;
}

/// The share of a shape that is its own, when what several overlap is divided among them.
double ownShare(const PlacedShape& shape, std::vector<PlacedShape> all)
{
    std::erase_if(all, [&](const PlacedShape& other) {
        return (other.centre - shape.centre).norm() > other.halfExtents.norm() + shape.halfExtents.norm();
    });
    double inside = 0;
    double own = 0;
    for (int point = 0; point < 200; ++point) {
        // The R3 sequence covers a cube evenly.
        const Eigen::Array3d steps = 0.5 + point * Eigen::Array3d(0.8191725134, 0.6710436067, 0.5497004779);
        const Vec3 inShape = (2 * (steps - steps.floor()) - 1) * shape.halfExtents.array();
        if (distanceTo(shape, inShape) > 0)
            continue;
        const auto holders =
            std::ranges::count_if(all, [&, at = Vec3(shape.centre + shape.rotation * inShape)](auto& other) {
                return distanceTo(other, other.rotation.conjugate() * (at - other.centre)) == 0;
            });
        inside += 1;
        own += 1 / std::max(static_cast<double>(holders), 1.0);
    }
    return own / inside;
}

class Defaults {
public:
    explicit Defaults(const Character& character)
        : m_character(character),
          m_skeleton(character.skeleton),
          m_frames(jointFrames(character)),
          m_skin(sampleSkin(withoutProps(character))),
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
        weigh(tree);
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
                m_parts[bone] = endOfLimb(node.kind);
            // The last spine bone carries the limbs, and a hand its fingers, however short they are themselves.
            const bool carries = role == ChainRole::Extension && bone == joints.back();
            if (carries || m_frames[bone].length > leastBodyLength * m_size)
                m_physics[bone].physicalized = true;
        }
    }

    PerBone<Branch> measureBranches(const PerBone<BoneUse>& uses) const
    {
        PerBone<Branch> branches(m_skeleton.size());
        for (const BoneIndex bone : m_skeleton.indices() | std::views::reverse) {
            Branch& own = branches[bone];
            own.samples += m_skin[bone].size();
            own.mapped = own.mapped || uses[bone].node || uses[bone].roll;
            if (const auto parent = m_skeleton[bone].parent) {
                Branch& above = branches[*parent];
                const double step = (m_frames[bone].originInSource - m_frames[*parent].originInSource).norm();
                above = {above.samples + own.samples, std::max(above.reach, own.reach + step),
                         above.mapped || own.mapped};
            }
        }
        return branches;
    }

    /// So that a limb which the mapping lacks still falls, and does not stick through the floor.
    void chooseUnmapped()
    {
        const PerBone<BoneUse> uses = boneUses(m_skeleton, m_character.mapping);
        const PerBone<Branch> branches = measureBranches(uses);
        double samples = 0;
        for (const std::vector<Vec3>& own : m_skin)
            samples += static_cast<double>(own.size());
        const bool bodiless = std::ranges::none_of(m_physics, &BonePhysics::physicalized);
        PerBone<bool> chosen(m_skeleton.size(), bodiless);
        for (const BoneIndex bone : includedBones(m_character)) {
            const Branch& branch = branches[bone];
            const auto parent = m_skeleton[bone].parent;
            if (branch.mapped || (samples > 0 && branch.samples == 0))
                continue;
            if (parent && !bodiless) {
                const bool onTrunk = m_parts[*parent] == BodyPart::Trunk || m_parts[*parent] == BodyPart::Slice;
                const bool large = branch.reach > leastLooseReach * m_size ||
                                   static_cast<double>(branch.samples) > leastLooseSkin * samples;
                chosen[bone] = chosen[*parent] || (onTrunk && large);
            }
            m_physics[bone].physicalized = chosen[bone] && m_frames[bone].length > leastLooseLength * m_size;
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
        return std::clamp(0.8 * widest, 0.05 * m_size, 0.075 * m_size);
    }

    void fitShapes(const BodyTree& tree)
    {
        PerBone<std::vector<Vec3>> skins = m_skin;
        for (const BoneIndex bone : m_skeleton.indices())
            if (const auto body = tree.carriers[bone]; body && body != bone)
                std::ranges::copy(m_skin[bone], std::back_inserter(skins[*body]));
        const Proportions proportions{m_size, trunkHalfWidth(), m_character.space};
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

    /// To the mass that was typed, or else to that of the flesh which the shapes hold between them.
    void weigh(const BodyTree& tree)
    {
        const ModelPose rest = restInCharacter(m_character);
        const double unit = m_character.space.metresPerUnit;
        std::vector<PlacedShape> shapes;
        shapes.reserve(tree.bodies.size());
        for (const BoneIndex body : tree.bodies)
            shapes.push_back(place(m_physics[body].shape, rest[body], unit));
        double flesh = 0;
        for (std::size_t i = 0; const BoneIndex body : tree.bodies) {
            const BoneShape& shape = m_physics[body].shape;
            const double filled = shape.type == ShapeType::Box ? filledShare(m_parts[body]) : 1;
            flesh += massOf(m_character, {.shape = shape}) * filled * ownShare(shapes[i++], shapes);
        }
        const double factor = m_character.body.kilograms.value_or(flesh) / totalMass(m_character, m_physics);
        for (BonePhysics& physics : m_physics)
            physics.density *= std::isnormal(factor) ? factor : 1;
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
