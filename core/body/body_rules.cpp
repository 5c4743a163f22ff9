#include "core/body/body_rules.hpp"

#include "core/body/joint_limits.hpp"
#include "core/body/perception.hpp"
#include "core/skin/channels.hpp"
#include "core/skin/variants.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace rigwright {
namespace {

void warnOfClampedLimits(const Project& project, Diagnostics& problems)
{
    for (const BoneIndex bone : includedBones(project)) {
        const auto& physics = project.boneSettings[bone].physics;
        if (!physics || !physics->physicalized)
            continue;
        const JointLimits limits = limitsOf(*physics);
        const JointLimits simulated = simulatedLimits(limits);
        std::vector<std::string> clamped;
        for (int axis = 0; axis < 3; ++axis)
            if (simulated.lowerDegrees[axis] != limits.lowerDegrees[axis] ||
                simulated.upperDegrees[axis] != limits.upperDegrees[axis])
                clamped.push_back(fmt::format("{} to ±{}°", "XYZ"[axis], simulatedDegrees[axis]));
        if (!clamped.empty())
            problems.push_back(warning({.place = fmt::format("bone '{}'", project.skeleton[bone].name),
                                        .cause = fmt::format("Bullet cannot simulate its joint limits, so the ragdoll "
                                                             "clamps {}",
                                                             fmt::join(clamped, " and ")),
                                        .bone = bone}));
    }
}

void warnOfMissingNames(const Character& character, Diagnostics& problems)
{
    const BodySettings& body = character.body;
    const auto need = [&](std::string place, const std::string& mesh) {
        if (std::ranges::count(character.meshes, mesh, &Mesh::name) == 0)
            problems.push_back(warning({.place = std::move(place), .cause = fmt::format("mesh '{}' is gone", mesh)}));
    };
    if (!body.perception.mesh.empty())
        need("perception box", body.perception.mesh);
    for (const VariantGroup& group : body.variants)
        for (const Variant& member : group.members)
            if (!member.isGroup && !character.meshes.empty())
                need(fmt::format("mesh group '{}'", group.name), member.name);
    for (const std::string& entry : unknownBlindData(character, body.blindData))
        problems.push_back(
            warning({.place = "blind data",
                     .cause = fmt::format("the source has no attribute '{}', so it is always 0", entry)}));
}

} // namespace

Status checkBody(const Project& project)
{
    const BodySettings& body = project.body;
    if (body.displayColourWeight < 0 || body.displayColourWeight > 1)
        return refusal("the display colour weight must be from 0 to 1");
    if (body.perception.maxVoxelsPerAxis < 1 || body.perception.maxVoxelsPerAxis > mostVoxelsPerAxis)
        return refusal(fmt::format("the most voxels per axis must be from 1 to {}", mostVoxelsPerAxis));
    if (const auto& box = body.perception.box; box && box->extents.minCoeff() < 0)
        return refusal("the perception box's extents must not be negative");
    if (body.kilograms && (*body.kilograms <= 0 || !std::isfinite(*body.kilograms)))
        return refusal("the total mass must be above 0");
    return checkVariants(body.variants);
}

Diagnostics bodyProblems(const Character& character)
{
    Diagnostics problems;
    warnOfClampedLimits(character, problems);
    if (!character.sourceMissing)
        warnOfMissingNames(character, problems);
    return problems;
}

} // namespace rigwright
