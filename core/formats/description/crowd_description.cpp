#include "core/formats/description/crowd_description.hpp"

#include "core/body/body_fit.hpp"
#include "core/body/body_tree.hpp"
#include "core/body/default_physics.hpp"
#include "core/body/perception.hpp"
#include "core/body/physics_edits.hpp"
#include "core/character/shapes.hpp"
#include "core/ik/ik_chain.hpp"
#include "core/ik/roll_edits.hpp"
#include "core/mapping/ik_plane.hpp"
#include "core/motion/behaviours.hpp"
#include "core/motion/footfalls.hpp"
#include "core/skin/channels.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace rigwright {
namespace {

using Json = nlohmann::json;

/// A micrometre is enough, and keeps the text short.
double rounded(double value)
{
    return std::round(value * 1e6) / 1e6 + 0.0;
}

Json numbers(const Vec3& vector)
{
    return {rounded(vector.x()), rounded(vector.y()), rounded(vector.z())};
}

Json numbers(const Quat& turn)
{
    return {rounded(turn.x()), rounded(turn.y()), rounded(turn.z()), rounded(turn.w())};
}

std::string hexColour(std::uint32_t rgb)
{
    return fmt::format("#{:06x}", rgb);
}

/// Everything is told at rest in character space, so that it holds whatever a format does to the bones' axes and units.
class Describer {
public:
    Describer(const Character& character)
        : m_character(character),
          m_rest(restInCharacter(character)),
          m_chains(findIkChains(character, m_rest)),
          m_segments(rollSegmentsOf(character)),
          m_fit(character)
    {
    }

    Json run() const
    {
        Json parts = Json::array();
        for (const MappingNode& node : m_character.mapping.nodes)
            parts.push_back(partOf(node));
        Json blindData = Json::array();
        for (const auto& [name, value] : blindDataValues(m_character))
            blindData.push_back({{"name", name}, {"value", value}});
        return {{"version", descriptionVersion}, {"name", m_character.name},
                {"parts", std::move(parts)},     {"bones", bones()},
                {"ragdoll", ragdoll()},          {"displayShapes", displayShapes()},
                {"perception", perception()},    {"blindData", std::move(blindData)},
                {"variants", variants()}};
    }

private:
    Json boneName(std::optional<BoneIndex> bone) const
    {
        return bone ? Json(m_character.skeleton[*bone].name) : Json();
    }

    Json boneNames(const std::vector<BoneIndex>& bones) const
    {
        Json names = Json::array();
        for (const BoneIndex bone : bones)
            names.push_back(boneName(bone));
        return names;
    }

    Json partName(std::optional<NodeId> id) const
    {
        const MappingNode* node = id ? findNode(m_character.mapping, *id) : nullptr;
        return node ? Json(node->name) : Json();
    }

    Json chainOf(const std::optional<Chain>& chain) const
    {
        if (!chain)
            return {};
        return {{"bones", boneNames(bonesOf(m_character.skeleton, chain))},
                {"planeNormal", numbers(normalInModel(*chain, m_rest))}};
    }

    Json partOf(const MappingNode& node) const
    {
        const MappingNode& limb = limbOf(m_character.mapping, node);
        Json part{{"name", node.name},
                  {"type", nameOf(node.type)},
                  {"parent", partName(node.parent)},
                  {"auxiliary", chainOf(node.auxiliary)},
                  {"extension", chainOf(node.extension)}};
        if (node.type == NodeType::Limb || node.type == NodeType::Effector)
            part.update({{"kind", nameOf(limb.kind)}, {"side", nameOf(limb.side)}, {"twin", partName(node.twin)}});
        if (const auto chain = std::ranges::find(m_chains, node.id, &IkChain::node); chain != m_chains.end()) {
            part["ik"] = {{"joints", boneNames(chain->joints)},
                          {"end", numbers(chain->endIn(m_rest))},
                          {"softness", node.posing.softness},
                          {"maxStretch", node.posing.maxStretch}};
            if (const auto& foot = chain->foot)
                part["foot"] = {{"ankle", numbers(foot->ankle)},   {"heel", numbers(foot->heel)},
                                {"ball", numbers(foot->ball)},     {"toe", numbers(foot->toe)},
                                {"across", numbers(foot->across)}, {"toes", boneNames(foot->toes)}};
        }
        for (const DetachedPart& detached : m_character.mapping.detachedParts)
            if (detached.limb == node.id)
                part["detached"].push_back(boneName(detached.bone));
        for (const RollSegment& segment : m_segments)
            if (segment.limb == node.id)
                part["roll"].push_back(rollOf(segment));
        return part;
    }

    Json rollOf(const RollSegment& segment) const
    {
        const auto& clips = m_character.clips;
        Json bones = Json::array();
        for (const SegmentBone& roll : segment.bones)
            bones.push_back({{"bone", boneName(roll.bone)}, {"share", roll.takesRoll ? rounded(roll.share) : 0.0}});
        return {{"joint", boneName(segment.joint)},
                {"next", boneName(segment.next)},
                {"extraction", segment.active() ? segment.extraction : 0.0},
                {"propagation", rounded(segment.propagation)},
                {"countering", segment.countering},
                {"inClips", segment.active() &&
                                (segment.chosen || (!clips.empty() && std::ranges::all_of(clips, &Clip::needsRoll)))},
                {"bones", std::move(bones)}};
    }

    /// Only the bones that have something to say.
    Json bones() const
    {
        Json list = Json::array();
        for (const BoneIndex index : includedBones(m_character)) {
            const BonePosing& posing = m_character.boneSettings[index].posing;
            Json bone = Json::object();
            if (const auto& end = m_character.skeleton[index].endInBone)
                bone["end"] = numbers(Vec3(m_rest[index] * *end));
            if (const auto& axes = posing.stretchAxes)
                bone["stretch"] = {nameOf((*axes)[0]), nameOf((*axes)[1]), nameOf((*axes)[2])};
            if (const auto& limits = posing.ikLimits)
                bone["ikLimits"] = {{"lower", numbers(limits->lowerDegrees)}, {"upper", numbers(limits->upperDegrees)}};
            if (bone.empty())
                continue;
            bone["bone"] = boneName(index);
            list.push_back(std::move(bone));
        }
        return list;
    }

    Json shapeOf(BoneIndex bone, const BoneShape& shape) const
    {
        const PlacedShape placed = place(shape, m_rest[bone], m_character.space.metresPerUnit);
        return {{"type", nameOf(placed.type)},
                {"halfExtents", numbers(placed.halfExtents)},
                {"centre", numbers(placed.centre)},
                {"rotation", numbers(placed.rotation)}};
    }

    Json jointOf(BoneIndex bone, BoneIndex parent, const BonePhysics& physics) const
    {
        const Quat fromSource = decompose(characterFromSource(m_character.space)).rotation;
        const JointSoftness& soft = physics.softness;
        return {{"parent", boneName(parent)},
                {"position", numbers(Vec3(m_rest[bone].translation()))},
                {"rotation", numbers(fromSource * m_fit.frames()[bone].sourceFromJoint)},
                {"lower", numbers(physics.lowerLimitDegrees)},
                {"upper", numbers(physics.upperLimitDegrees)},
                {"linearMixing", soft.linearMixing},
                {"angularMixing", soft.angularMixing},
                {"linearErrorReduction", soft.linearErrorReduction},
                {"angularErrorReduction", soft.angularErrorReduction}};
    }

    Json ragdoll() const
    {
        const PerBone<BonePhysics> all = physicsOf(m_character, m_fit.defaultPhysics());
        const BodyTree tree = bodyTree(m_character, all);
        Json bodies = Json::array();
        for (const BoneIndex bone : tree.bodies) {
            const BonePhysics& physics = all[bone];
            const SleepSettings& sleep = physics.sleep;
            bodies.push_back({{"bone", boneName(bone)},
                              {"shape", shapeOf(bone, physics.shape)},
                              {"mass", massOf(m_character, physics)},
                              {"restitution", physics.restitution},
                              {"friction", physics.friction},
                              {"linearDamping", physics.linearDamping},
                              {"angularDamping", physics.angularDamping},
                              {"tag", hexColour(physics.tagRgb)},
                              {"sleepSeconds", sleep.seconds},
                              {"sleepLinearSpeed", sleep.linearSpeed},
                              {"sleepAngularSpeed", sleep.angularSpeed},
                              {"joint", tree.parents[bone] ? jointOf(bone, *tree.parents[bone], physics) : Json()}});
        }
        return bodies;
    }

    Json displayShapes() const
    {
        Json shapes = Json::array();
        for (const BoneIndex bone : includedBones(m_character))
            if (const DisplayShape& display = m_fit.display(m_character, bone); display.enabled)
                shapes.push_back({{"bone", boneName(bone)},
                                  {"shape", shapeOf(bone, display.shape)},
                                  {"colour", hexColour(displayRgb(m_character.body, display))}});
        return shapes;
    }

    Json perception() const
    {
        const Perception& own = m_character.body.perception;
        const PerceptionBox box = perceptionBoxOf(m_character);
        const BoneIndex root = rootBoneOf(m_character);
        return {{"bone", boneName(root)},
                {"centre", numbers(Vec3(m_rest[root].translation() + box.offset))},
                {"halfExtents", numbers(Vec3(box.extents / 2))},
                {"mesh", own.mesh.empty() ? Json() : Json(own.mesh)},
                {"maxVoxelsPerAxis", own.maxVoxelsPerAxis}};
    }

    Json variants() const
    {
        Json groups = Json::array();
        for (const VariantGroup& group : m_character.body.variants) {
            Json members = Json::array();
            for (const Variant& member : group.members)
                members.push_back({{member.isGroup ? "group" : "mesh", member.name}, {"weight", member.weight}});
            groups.push_back({{"name", group.name}, {"mode", nameOf(group.mode)}, {"members", std::move(members)}});
        }
        return groups;
    }

    const Character& m_character;
    ModelPose m_rest;
    std::vector<IkChain> m_chains;
    std::vector<RollSegment> m_segments;
    BodyFit m_fit;
};

Json contactListOf(std::span<const Footfalls> feet)
{
    Json contacts = Json::array();
    for (const Footfalls& foot : feet) {
        Json planted = Json::array();
        for (const TimeRange& range : foot.planted)
            planted.push_back({rounded(range.from), rounded(range.to)});
        contacts.push_back({{"leg", foot.leg}, {"planted", std::move(planted)}});
    }
    return contacts;
}

/// Cut short if cancelled.
Json clipsOf(const Character& character, const Progress& progress)
{
    Json clips = Json::array();
    for (const ClipIndex clip : character.clips.indices()) {
        if (progress.cancelled())
            break;
        const double share = 1.0 / static_cast<double>(character.clips.size());
        const double from = share * static_cast<double>(clip);
        clips.push_back({{"name", character.clips[clip].name},
                         {"duration", rounded(character.clips[clip].duration)},
                         {"contacts", contactListOf(footfallsOf(character, clip, progress.step(from, from + share)))}});
    }
    return clips;
}

Json behaviourListOf(const Character& character)
{
    Json list = Json::array();
    for (const PlayableBehaviour& playable : behavioursOf(character)) {
        const Behaviour& each = playable.behaviour;
        list.push_back({{"name", each.name},
                        {"clip", each.clip},
                        {"enabled", each.enabled},
                        {"weight", each.weight},
                        {"loop", each.loop}});
    }
    return list;
}

} // namespace

std::string describePack(const Character& character, const PackContents& pack)
{
    const SourceSpace& space = character.space;
    Json description = Describer(character).run();
    description.update({{"gcha", pack.gcha},
                        {"geometry", pack.geometry},
                        {"ground",
                         {{"height", space.groundHeight},
                          {"up", numbers(space.up)},
                          {"front", numbers(space.front)},
                          {"metresPerUnit", space.metresPerUnit}}},
                        {"behaviours", behaviourListOf(character)},
                        {"clips", Json::array()}});
    for (const auto& [name, link, frameRate, summary, footfalls] : pack.clips)
        description["clips"].push_back({{"name", name},
                                        {"file", link},
                                        {"duration", rounded(summary.seconds)},
                                        {"frameRate", frameRate},
                                        {"loop", summary.loops},
                                        {"speed", rounded(summary.speed)},
                                        {"turn", rounded(summary.turnDegrees)},
                                        {"contacts", contactListOf(footfalls)}});
    return description.dump(1, ' ', false, Json::error_handler_t::replace) + '\n';
}

Result<std::string> describeForCrowds(const Character& character, Diagnostics& losses, const Progress& progress)
{
    if (character.mapping.nodes.empty())
        return std::string();
    Json description = Describer(character).run();
    description["clips"] = clipsOf(character, progress);
    description["behaviours"] = behaviourListOf(character);
    if (progress.cancelled())
        return cancellation();
    if (const auto settings = settingsText(character))
        description["settings"] = Json::parse(*settings);
    else
        losses.push_back(
            warning({.place = "crowd description",
                     .cause = "Rigwright will not restore it, as its settings " + settings.error().cause}));
    return description.dump(-1, ' ', false, Json::error_handler_t::replace);
}

} // namespace rigwright
