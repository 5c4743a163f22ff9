#include "core/mapping/auto_map.hpp"

#include "core/character/character.hpp"
#include "core/character/hierarchy.hpp"
#include "core/mapping/detect/ground.hpp"

namespace rigwright {
namespace {

void setRest(Character& character, const RestChoice& choice)
{
    character.rest = choice;
    const Pose pose = chosenPose(character, choice);
    for (const BoneIndex bone : character.skeleton.indices())
        character.skeleton[bone].parentFromBone = pose[bone];
}

void setGround(Character& character)
{
    const auto fixed = character.options.space.groundHeight;
    character.space.groundHeight = fixed ? *fixed : detect::findGround(character);
}

} // namespace

Diagnostics autoMap(Character& character)
{
    const DetectionMode mode = character.source.hasBindPose ? DetectionMode::BindPose : DetectionMode::CurrentValues;
    setRest(character, character.options.rest.value_or(RestChoice{.mode = mode}));
    character.space = overlay(overlay({}, character.source.statedSpace), character.options.space);

    const Hierarchy hierarchy(character.skeleton);
    BoneIndex pelvis = character.options.startBone.value_or(hierarchy.roots().front());
    while (hierarchy.children(pelvis).size() == 1)
        pelvis = hierarchy.children(pelvis).front();
    character.mapping = {};
    addNode(character.mapping, {.type = NodeType::Pelvis,
                                .name = "Pelvis",
                                .extension = Chain{pelvis, pelvis},
                                .assessment = Assessment{0.6, "the first joint that branches"}});
    setGround(character);
    return {};
}

void applySkeletonOptions(Character& character)
{
    setRest(character, character.options.rest.value_or(character.rest));
    character.space = overlay(character.space, character.options.space);
    setGround(character);
}

} // namespace rigwright
