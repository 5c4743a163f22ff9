#include "core/sketch/figure.hpp"

#include "core/body/refit.hpp"
#include "core/character/renumber.hpp"
#include "core/mapping/detect/node_names.hpp"
#include "core/mapping/ik_plane.hpp"
#include "core/mapping/layout.hpp"
#include "core/rig/bone_steps.hpp"
#include "core/sketch/figure_mesh.hpp"

#include <algorithm>

namespace rigwright {
namespace {

using sketch::FigurePlan;
using sketch::PlannedBone;
using sketch::PlannedLimb;

constexpr Colour clay{0.58F, 0.42F, 0.26F};

Affine characterFromPlan(const FigurePlan& plan, double metresPerUnit)
{
    return Eigen::Scaling(metresPerUnit) * Affine(Eigen::Translation3d(0, -plan.ground, 0));
}

/// Each bone's Z runs along it, and it bends about its X.
Skeleton skeletonOf(const FigurePlan& plan, const Affine& placement)
{
    Skeleton skeleton;
    ModelPose frames;
    for (const PlannedBone& planned : plan.bones) {
        const Vec3 z = directionOr(planned.end - planned.start, Vec3::UnitY());
        const Vec3 x = directionOr(rejectFrom(planned.across, z), z.unitOrthogonal());
        Affine frame = Affine::Identity();
        frame.linear() << x, z.cross(x), z;
        frame.translation() = placement * planned.start;
        const Affine local = planned.parent ? frames[*planned.parent].inverse(Eigen::Isometry) * frame : frame;
        Bone bone = makeBone(planned.name, planned.parent, {local.translation(), Quat(local.linear()).normalized()});
        bone.endInBone = Vec3::UnitZ() * (placement * planned.end - frame.translation()).norm();
        if (planned.parent)
            skeleton[*planned.parent].endInBone.reset();
        skeleton.add(std::move(bone));
        frames.add(frame);
    }
    return skeleton;
}

Mapping mappingOf(const FigurePlan& plan, const Skeleton& skeleton)
{
    const ModelPose rest = toModel(skeleton, restPose(skeleton));
    const auto chainOf = [&](BoneIndex first, BoneIndex last, const Vec3& normal = Vec3::UnitX()) {
        return Chain{first, last, normalInBone(normal, rest[first])};
    };
    const auto lone = [&](BoneIndex bone) { return chainOf(bone, bone, rest[bone].linear().col(0)); };
    Mapping mapping{.origin = MappingOrigin::Edited};
    const BoneIndex hips = plan.trunk.front();
    const NodeId pelvis = addNode(mapping, {.type = NodeType::Pelvis, .name = "Pelvis", .extension = lone(hips)});
    std::optional<NodeId> spine;
    if (plan.trunk.size() > 1)
        spine = addNode(mapping, {.type = NodeType::Spine,
                                  .name = "Spine",
                                  .parent = pelvis,
                                  .extension = chainOf(plan.trunk[1], plan.trunk.back())});

    const auto addPaired = [&](MappingNode node, std::optional<NodeId> twin) {
        node.twin = twin;
        const NodeId added = addNode(mapping, std::move(node));
        if (twin)
            findNode(mapping, *twin)->twin = added;
        return added;
    };
    std::optional<NodeId> limbNode;
    std::optional<NodeId> toeNode;
    for (const PlannedLimb& limb : plan.limbs) {
        const bool onPelvis = skeleton[limb.collarbone.value_or(limb.bones.front())].parent == hips;
        limbNode = addPaired({.name = limb.name,
                              .parent = onPelvis ? pelvis : spine,
                              .kind = limb.kind,
                              .side = limb.side,
                              .auxiliary = limb.collarbone ? std::optional(lone(*limb.collarbone)) : std::nullopt,
                              .extension = chainOf(limb.bones.front(), limb.bones.back(), limb.normal)},
                             limb.twinOfPrevious ? limbNode : std::nullopt);
        if (limb.toes)
            toeNode = addPaired({.type = NodeType::Effector,
                                 .name = detect::effectorName(limb.name, "Toe"),
                                 .parent = limbNode,
                                 .extension = lone(*limb.toes)},
                                limb.twinOfPrevious ? toeNode : std::nullopt);
    }
    layOut(mapping);
    return mapping;
}

void addSkin(Character& character, const FigurePlan& plan, const Affine& placement)
{
    Geometry geometry = sketch::meshFigure(plan);
    for (Vec3f& position : geometry.positions)
        position = (placement * position.cast<double>()).cast<float>();
    Mesh mesh{.name = "Figure",
              .geometry = std::make_shared<const Geometry>(std::move(geometry)),
              .material = character.materials.add({.name = "Clay", .colour = clay})};
    const ModelPose rest = restInCharacter(character);
    for (const BoneIndex bone : rest.indices())
        mesh.joints.push_back({bone, rest[bone].inverse(Eigen::Isometry)});
    character.meshes.push_back(std::move(mesh));
}

FigurePlan lonePelvis()
{
    FigurePlan plan;
    plan.trunk = {plan.bones.add({"Hips", {}, Vec3(0, 0.95, 0), Vec3(0, 1.05, 0), Vec3::UnitX(), Vec2::Zero()})};
    return plan;
}

/// What the user has mapped of bones that the sketch does not make.
Mapping ownWorkIn(const Character& character)
{
    Mapping own = character.mapping;
    std::erase_if(own.nodes, [&](const MappingNode& node) {
        return !node.extension || !character.boneSettings[node.extension->first].origin->added;
    });
    own.detachedParts.clear();
    return own;
}

/// Adds `own` to `mapping`, whose ids differ from its own. A link to a node that is gone is dropped.
void merge(Mapping& mapping, const Mapping& own)
{
    for (const MappingNode& node : own.nodes)
        if (node.type != NodeType::Pelvis && findNode(mapping, node.name) == nullptr)
            mapping.nodes.push_back(node);
    for (MappingNode& node : mapping.nodes) {
        if (node.parent && findNode(mapping, *node.parent) == nullptr)
            node.parent.reset();
        if (const MappingNode* twin = node.twin ? findNode(mapping, *node.twin) : nullptr;
            twin == nullptr || twin->twin != node.id)
            node.twin.reset();
    }
    mapping.rollBones = own.rollBones;
    if (!own.nodes.empty())
        layOut(mapping);
}

/// A node that keeps its name keeps its id, which others may refer to, and its posing. New ones get unused ids.
Mapping continuing(const Mapping& old, Mapping fresh)
{
    std::uint32_t unused = 0;
    for (const MappingNode& node : old.nodes)
        unused = std::max(unused, static_cast<std::uint32_t>(node.id) + 1);
    std::map<NodeId, NodeId> ids;
    for (MappingNode& node : fresh.nodes) {
        const MappingNode* before = findNode(old, node.name);
        const bool kept = before != nullptr && before->type == node.type;
        ids[node.id] = kept ? before->id : static_cast<NodeId>(unused++);
        node.posing = kept ? before->posing : NodePosing();
    }
    for (MappingNode& node : fresh.nodes) {
        node.id = ids[node.id];
        for (std::optional<NodeId>* link : {&node.parent, &node.twin})
            if (*link)
                *link = ids[**link];
    }
    return fresh;
}

} // namespace

Character makeFigure(Sketch sketch)
{
    const sketch::Reading reading = sketch::read(sketch);
    const FigurePlan plan = reading.spine ? planFigure(reading) : lonePelvis();
    const Affine placement = characterFromPlan(plan, reading.spine ? sketch.metresPerUnit : 1);

    Character character;
    character.name = "Figure";
    character.source = {.hasBindPose = true, .statedSpace = {Vec3::UnitY(), Vec3::UnitZ(), 1.0, 0.0}};
    character.rest.mode = DetectionMode::BindPose;
    character.skeleton = skeletonOf(plan, placement);
    character.boneSettings.resize(character.skeleton.size());
    character.mapping = mappingOf(plan, character.skeleton);
    if (reading.spine)
        addSkin(character, plan, placement);
    sketch.makesFigure = true;
    character.sketch.edit() = std::move(sketch);
    return character;
}

bool isSketched(const Character& character)
{
    return character.sketch->makesFigure && character.source.file.empty();
}

Diagnostics rebuildFigure(Character& character)
{
    Character fresh = replaySteps(makeFigure(*character.sketch), character.skeletonEdits->steps, character.skeleton);
    // Only the user's own nodes are renumbered: the others are made anew, so their chains are no loss.
    Mapping mapping = continuing(character.mapping, std::move(fresh.mapping));
    character.mapping = ownWorkIn(character);
    const BoneMap counterparts = matchByName(character.skeleton, fresh.skeleton);
    Diagnostics losses = replaceSkeleton(character, std::move(fresh.skeleton), counterparts);
    merge(mapping, character.mapping);
    character.mapping = std::move(mapping);
    character.skeletonEdits = fresh.skeletonEdits;
    for (const BoneIndex bone : character.skeleton.indices())
        character.boneSettings[bone].origin = fresh.boneSettings[bone].origin;
    character.meshes = std::move(fresh.meshes);
    character.materials = std::move(fresh.materials);
    if (std::ranges::any_of(character.boneSettings,
                            [](const BoneSettings& each) { return each.physics || each.display; }))
        refitAutomaticShapes(character);
    return losses;
}

} // namespace rigwright
