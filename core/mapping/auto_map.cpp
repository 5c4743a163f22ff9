#include "core/mapping/auto_map.hpp"

#include "core/character/character.hpp"
#include "core/mapping/detect/assemble.hpp"
#include "core/mapping/detect/doubts.hpp"
#include "core/mapping/detect/ground.hpp"
#include "core/mapping/detect/rest_pose.hpp"
#include "core/mapping/detect/unit.hpp"
#include "core/mapping/layout.hpp"

namespace rigwright {
namespace {

void setRest(Character& character, const RestChoice& choice)
{
    character.rest = choice;
    const Pose pose = chosenPose(character, choice);
    for (const BoneIndex bone : character.skeleton.indices())
        character.skeleton[bone].parentFromBone = pose[bone];
}

/// Whether the file says where the ground is, and the feet are near enough to it for that to be true.
bool standsOnStatedGround(const Character& character)
{
    const PartialSpace& stated = character.source.statedSpace;
    if (!stated.groundHeight || stated.up != character.space.up)
        return false;
    Bounds joints;
    for (const Affine& bone : toModel(character.skeleton, restPose(character.skeleton)))
        joints.extend(bone.translation());
    return std::abs(detect::findGround(character) - *stated.groundHeight) < 0.1 * joints.diagonal().norm();
}

void setGround(Character& character)
{
    if (!character.options.space.groundHeight && standsOnStatedGround(character)) {
        character.space.groundHeight = *character.source.statedSpace.groundHeight;
        return;
    }
    if (!character.options.rest) // A pose that the user chose is given exactly as the file has it.
        detect::standOnClipFloor(character);
    const auto fixed = character.options.space.groundHeight;
    character.space.groundHeight = fixed ? *fixed : detect::findGround(character);
}

/// Roll percentages and goals do not lock a mapping, so a node that is found again keeps them.
Mapping withPosingOf(const Mapping& old, Mapping mapping)
{
    for (MappingNode& node : mapping.nodes)
        for (const MappingNode& before : old.nodes)
            if (before.type == node.type && before.extension && node.extension &&
                before.extension->first == node.extension->first && before.extension->last == node.extension->last)
                node.posing = before.posing;
    return mapping;
}

} // namespace

Diagnostics autoMap(Character& character)
{
    const detect::Evidence evidence(character);
    const auto [rest, reading] = detect::findRest(evidence);
    const detect::Figure figure(evidence, chosenPose(character, rest));
    const detect::View view(figure, reading.symmetry, reading.girdles, reading.axes);
    const detect::BodyPlan plan = detect::planBody(view);

    Diagnostics warnings = detect::listDoubts(view, reading, plan);
    SourceSpace space{.up = reading.axes.up, .front = reading.axes.front};
    if (const auto stated = character.source.statedSpace.metresPerUnit) {
        space.metresPerUnit = *stated;
    } else if (!character.options.space.metresPerUnit) {
        detect::UnitEstimate estimate = detect::estimateUnit(view, plan);
        space.metresPerUnit = estimate.metresPerUnit;
        warnings.push_back(warning({.place = "unit", .cause = std::move(estimate.explanation)}));
    }
    for (Diagnostic& each : warnings)
        each.file = character.source.file;

    character.mapping = withPosingOf(character.mapping, detect::assembleMapping(view, plan));
    character.space = overlay(space, character.options.space);
    setRest(character, rest);
    setGround(character);
    layOut(character.mapping);
    return warnings;
}

void applySkeletonOptions(Character& character)
{
    setRest(character, character.options.rest.value_or(character.rest));
    character.space = overlay(character.space, character.options.space);
    setGround(character);
}

} // namespace rigwright
