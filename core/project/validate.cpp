#include "core/project/validate.hpp"

#include "core/body/body_rules.hpp"
#include "core/character/character.hpp"
#include "core/constraints/constraint_rules.hpp"
#include "core/crowd/crowd_settings.hpp"
#include "core/hanim/hanim_settings.hpp"
#include "core/ik/posing_rules.hpp"
#include "core/mapping/problems.hpp"
#include "core/mapping/rules.hpp"
#include "core/motion/repertoire_rules.hpp"
#include "core/project/findings.hpp"
#include "core/rig/bone_steps.hpp"
#include "core/sketch/sketch_rules.hpp"
#include "core/skin/skin_rules.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace rigwright {
namespace {

Status checkSpace(const SourceSpace& space)
{
    const double error =
        std::abs(space.up.norm() - 1) + std::abs(space.front.norm() - 1) + std::abs(space.up.dot(space.front));
    if (std::isnan(error) || error > 1e-3)
        return refusal("the up and front axes must be of unit length and square to each other");
    if (!std::isnormal(space.metresPerUnit) || space.metresPerUnit < 0 || !std::isfinite(space.groundHeight))
        return refusal("the unit must be a positive number, and the ground height a number");
    return {};
}

Status checkReferences(const Character& character)
{
    const auto inSkeleton = [&](std::optional<BoneIndex> bone) { return !bone || character.skeleton.contains(*bone); };
    if (character.boneSettings.size() != character.skeleton.size())
        return refusal("the bone settings do not match the bones in number");
    if (!inSkeleton(character.options.startBone) ||
        !std::ranges::all_of(character.detection.pins, inSkeleton, &Pin::bone))
        return refusal("the start joint or a pinned bone is not in the skeleton");
    for (const Mesh& mesh : character.meshes)
        if (!mesh.geometry || !std::ranges::all_of(mesh.joints, inSkeleton, &SkinJoint::bone) ||
            (mesh.material && !character.materials.contains(*mesh.material)))
            return refusal(fmt::format("mesh '{}' names a bone or material that does not exist", mesh.name));
    for (const Clip& clip : character.clips)
        if (!clip.motion || !std::ranges::all_of(clip.trackBones, inSkeleton))
            return refusal(fmt::format("clip '{}' drives a bone that does not exist", clip.name));
    return {};
}

} // namespace

Status checkIntegrity(const Character& character)
{
    return checkSkeleton(character.skeleton)
        .and_then([&] { return checkSpace(character.space); })
        .and_then([&] { return checkReferences(character); })
        .and_then([&] { return checkMappingIntegrity(character.skeleton, character.mapping); })
        .and_then([&] { return checkSkeletonEdits(character); })
        .and_then([&] { return checkSketch(character); })
        .and_then([&] { return checkSkin(character); })
        .and_then([&] { return checkRepertoire(character); })
        .and_then([&] { return checkSettings(*character.crowd); })
        .and_then([&] { return checkHanimSettings(character); })
        .and_then([&] { return checkPosing(character); })
        .and_then([&] { return checkConstraints(character); })
        .and_then([&] { return checkBody(character); });
}

Diagnostics validate(const Character& character)
{
    if (const Status sound = checkIntegrity(character); !sound)
        return {sound.error()};
    Diagnostics problems = mappingProblems(character);
    std::ranges::move(sketchProblems(character), std::back_inserter(problems));
    std::ranges::move(bodyProblems(character), std::back_inserter(problems));
    std::ranges::move(constraintProblems(character), std::back_inserter(problems));
    std::ranges::move(skinProblems(character), std::back_inserter(problems));
    std::ranges::move(repertoireProblems(character), std::back_inserter(problems));
    for (Finding& finding : findPitfalls(character))
        problems.push_back(std::move(finding.problem));
    return problems;
}

} // namespace rigwright
