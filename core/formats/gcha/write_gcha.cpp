#include "core/base/text.hpp"
#include "core/constraints/constraints.hpp"
#include "core/formats/gcha/gcha.hpp"
#include "core/formats/gcha/layout.hpp"
#include "core/formats/gcha/write_assets.hpp"
#include "core/formats/gcha/write_mapping.hpp"
#include "core/project/validate.hpp"
#include "core/skin/skin_settings.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace rigwright {
namespace {

using namespace gcha;

/// The mapping's nodes, and then those that Golaem draws for the assets: where they were, or else in columns below.
void writePositions(Output& output, const Carried& carried, const Mapping& mapping)
{
    constexpr NodePosition spacing{250, 70};
    Xml userData = output.object(output.character().append_child("characterUserData"));
    const Xml positions = userData.append_child("nodesPositions");
    const auto place = [&](const NodePosition& position) {
        const Xml item = push(positions);
        setAttribute(item, "x", position.x);
        setAttribute(item, "y", position.y);
    };
    double bottom = 0;
    for (const NodeType type : enumValues<NodeType>()) {
        for (const MappingNode* node : nodesInFileOrder(mapping, type)) {
            place(node->position);
            bottom = std::max(bottom, node->position.y);
        }
    }

    const Input& old = carried.input();
    const Xml oldData = old.field(old.character(), "characterUserData");
    const std::vector<Xml> oldPositions = old.items(oldData, "nodesPositions");
    std::vector<std::ptrdiff_t> columns{1};
    for (const char* list : {"allAssetGroups", "meshAssets", "shadingGroups", "shaderAssets", "shaderAttributes"})
        columns.push_back(std::distance(output.character().child(list).begin(), output.character().child(list).end()));
    std::size_t next = carried.nodeCount();
    const auto placeOld = [&] {
        const Xml item = oldPositions[next++];
        place({item.attribute("x").as_double(), item.attribute("y").as_double()});
    };
    for (std::size_t column = 0; column < columns.size(); ++column) {
        for (std::ptrdiff_t row = 0; row < columns[column]; ++row) {
            if (next < oldPositions.size())
                placeOld();
            else
                place({spacing.x * static_cast<double>(column), bottom + spacing.y * static_cast<double>(row + 2)});
        }
    }
    while (next < oldPositions.size())
        placeOld();
    output.inherit(userData, oldData);
}

/// What this character has that the format has no place for.
std::vector<std::string_view> leftOut(const Character& character)
{
    const Mapping& mapping = character.mapping;
    const auto posed = [](const auto& owner) { return owner.posing != decltype(owner.posing)(); };
    const auto renamed = [](const MappingNode& node) { return repairName(node.name) != node.name; };
    const auto displayed = [](const BoneSettings& bone) { return bone.display.has_value(); };
    const BodySettings& body = character.body;
    const PartialSpace& fixed = character.options.space;
    std::vector<std::string_view> lost;
    for (const auto& [has, what] : std::initializer_list<std::pair<bool, std::string_view>>{
             {!character.carriedGcha || fixed.metresPerUnit || fixed.groundHeight, "the unit and ground height"},
             {!character.clips.empty(), "clips"},
             {std::ranges::any_of(character.skeleton, [](const Bone& bone) { return bone.endInBone.has_value(); }),
              "the ends of the last bones"},
             {includedBones(character).size() < character.skeleton.size(), "bones outside the start joint"},
             {findPelvis(mapping)->name != "Pelvis", "the pelvis node's name"},
             {std::ranges::any_of(mapping.nodes, renamed), "control characters in node names"},
             {!mapping.detachedParts.empty(), "which limb a detached part follows"},
             {std::ranges::any_of(mapping.rollBones, [](const RollBone& roll) { return roll.share.has_value(); }),
              "roll bones' shares"},
             {std::ranges::any_of(mapping.nodes, posed) || std::ranges::any_of(character.boneSettings, posed),
              "roll, stretch and IK settings"},
             {std::ranges::any_of(character.boneSettings, displayed) || body.entityRgb != BodySettings().entityRgb,
              "display shapes"},
             {body.perception != Perception(), "the perception box"},
             {body.blendShapeGroups.has_value(), "blend shape weights"},
             {!body.blindData.empty(), "blind data"},
             {*character.constraints != Constraints(), "constraints"},
             {!character.skin->smartskins.empty(), "what drives smartskin"},
             {character.detection != DetectionOptions(), "pins and auto-mapping options"}})
        if (has)
            lost.push_back(what);
    return lost;
}

} // namespace

Result<GchaText> gchaText(const Character& character, const std::filesystem::path& file,
                          const std::filesystem::path& geometryFile, GchaCompany company)
{
    for (Diagnostic& problem : validate(character)) {
        if (problem.severity != Severity::Error)
            continue;
        problem.file = file;
        problem.cause += ", so nothing is exported";
        return failure(problem);
    }

    FlatSkeleton flat = flatten(character);
    for (const FlatJoint& bone : flat.bones)
        if (!isFinite(bone.parentFromBone) || bone.parentFromBone.translation.cwiseAbs().maxCoeff() >= tooLarge)
            return failure({.file = file,
                            .place = fmt::format("bone '{}'", bone.name),
                            .cause = "its position is too large for a .gcha, so nothing is exported",
                            .bone = bone.bone});

    const Carried carried(character);
    Output output(carried.input());
    add(output.character(), "name", character.name);
    const Diagnostics assetWarnings = writeAssets(output, carried.input(), character, file, geometryFile);
    const Diagnostics mappingWarnings = writeMapping(output, carried, character, flat);
    writePositions(output, carried, character.mapping);
    output.inherit(output.character(), carried.input().character());
    output.inherit(output.character().parent(), carried.input().character().parent());

    Diagnostics losses = std::move(flat.changes);
    losses.insert(losses.end(), assetWarnings.begin(), assetWarnings.end());
    losses.insert(losses.end(), mappingWarnings.begin(), mappingWarnings.end());
    if (carried.damaged())
        losses.push_back(warning({.cause = "what was kept of the .gcha that was opened is damaged, and left out"}));
    if (const auto lost = leftOut(character); !lost.empty() && company == GchaCompany::Alone)
        losses.push_back(
            warning({.cause = fmt::format("left out, as only a project holds them: {}", fmt::join(lost, "; "))}));
    for (Diagnostic& loss : losses)
        loss.file = file;
    return GchaText{output.finish(), std::move(losses)};
}

} // namespace rigwright
