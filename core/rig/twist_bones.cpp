#include "core/rig/twist_bones.hpp"

#include "core/ik/roll_edits.hpp"
#include "core/mapping/edits/mirror.hpp"
#include "core/rig/bone_editing.hpp"
#include "core/skin/mesh_weights.hpp"
#include "core/skin/weight_paint.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace rigwright {
namespace {

bool canTakeTwist(const RollSegment& segment)
{
    return segment.next && segment.bones.empty();
}

Status addTwistTo(Character& character, const RollSegment& segment, int count)
{
    const Vec3 pivot = restInCharacter(character)[segment.joint].translation();
    const Vec3 step = segment.restVector / (count + 1);
    for (int number = 1; number <= count; ++number) {
        const auto bone =
            addBone(character, segment.joint, frameBetween(pivot + number * step, pivot + (number + 1) * step),
                    fmt::format("{}_twist{}", character.skeleton[segment.joint].name, number));
        if (!bone)
            return failure(bone.error());
        character.boneSettings[*bone].skinning.edit().twistBone = true;
        character.mapping.rollBones.push_back({*bone});
    }
    character.mapping.origin = MappingOrigin::Edited;
    return setRollShares(character, segment.limb, segment.which, {.extraction = 1}, Mirroring::ThisSide);
}

/// Paint has the last word on a vertex, so it is handed out here, once.
void spreadPaint(Character& character, std::span<const BoneIndex> joints)
{
    for (std::size_t i = 0; i < character.skin->weightings.size(); ++i) {
        Weighting& weighting = character.skin.edit().weightings[i];
        const MeshBinding binding = bindingOf(character, partsNamed(character, weighting.mesh));
        for (const TwistSpread& spread : twistSpreads(character, binding.sourceFromBone, {}))
            if (std::ranges::count(joints, spread.bone) > 0 && !binding.sourceFromPart.empty())
                repaint(weighting, [&](const Vec3& at, std::vector<Influence>& influences) {
                    spread.apply(binding.sourceFromPart.front() * at, influences);
                });
    }
}

} // namespace

std::vector<BoneIndex> segmentsWithoutTwist(const Project& project)
{
    std::vector<BoneIndex> joints;
    for (const RollSegment& segment : rollSegmentsOf(project))
        if (canTakeTwist(segment) && isJointedLimb(*findNode(project.mapping, segment.limb)))
            joints.push_back(segment.joint);
    return joints;
}

Status addTwistBones(Character& character, std::span<const BoneIndex> segments, int count)
{
    if (count < 1 || count > mostTwistBones)
        return refusal(fmt::format("a segment takes from 1 to {} twist bones", mostTwistBones));
    std::vector<BoneIndex> chosen(segments.begin(), segments.end());
    for (const auto& [left, right] : twinBones(character))
        if (std::ranges::count(segments, left) + std::ranges::count(segments, right) > 0)
            chosen.insert(chosen.end(), {left, right});

    Character edited = character;
    std::vector<BoneIndex> joints;
    for (const RollSegment& segment : rollSegmentsOf(character)) {
        if (std::ranges::count(chosen, segment.joint) == 0 || !canTakeTwist(segment))
            continue;
        if (Status added = addTwistTo(edited, segment, count); !added)
            return added;
        joints.push_back(segment.joint);
    }
    if (joints.empty())
        return refusal("twist bones go between two joints of a mapped limb, where there is no roll bone yet");
    spreadPaint(edited, joints);
    character = std::move(edited);
    return {};
}

} // namespace rigwright
