#include "core/skin/skin_rules.hpp"

#include "core/base/paths.hpp"
#include "core/skin/cutter.hpp"
#include "core/skin/skin_edits.hpp"
#include "core/skin/worked_skin.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace rigwright {
namespace {

bool inRange(double value, double least, double most)
{
    return value >= least && value <= most;
}

std::string placeOfSkinBone(const Project& project, BoneIndex bone)
{
    return fmt::format("bone '{}'", project.skeleton[bone].name);
}

std::string placeOfMesh(std::string_view mesh)
{
    return fmt::format("mesh '{}'", mesh);
}

Status checkCapsules(const Project& project)
{
    for (const BoneIndex bone : project.boneSettings.indices()) {
        const BoneSkinning& own = *project.boneSettings[bone].skinning;
        for (const FalloffEnd& end : {own.atPivot, own.atEnd})
            if (!inRange(end.outer, 0, largestFalloffShare) || !inRange(end.cap, 0, largestFalloffShare) ||
                !inRange(end.inner, 0, 1))
                return failure({.place = placeOfSkinBone(project, bone),
                                .cause = "its outer radius and cap must be from 0 to 100,000%, and its inner radius "
                                         "from 0 to 100%",
                                .bone = bone});
    }
    for (double last = 0; const ChannelPoint& point : project.skin->falloff.channel) {
        if (!inRange(point.across, last + 1e-6, 1 - 1e-6) || !inRange(point.weight, 0, 1))
            return refusal("the falloff channel's points must be in order, and between 0 and 1");
        last = point.across;
    }
    return {};
}

bool isSoundPaint(const Project& project, const PaintedVertex& painted)
{
    return painted.at.cast<float>().allFinite() && !painted.bones.empty() &&
           painted.bones.size() == painted.weights.size() &&
           std::ranges::all_of(painted.bones, [&](BoneIndex bone) { return project.skeleton.contains(bone); }) &&
           std::ranges::all_of(painted.weights, [](double weight) { return inRange(weight, 1e-6, 1); });
}

Status checkMeshWork(const Project& project)
{
    const auto fault = [](const std::string& mesh, std::string cause) {
        return failure({.place = placeOfMesh(mesh), .cause = std::move(cause)});
    };
    std::set<std::string_view> names;
    for (const AddedMesh& added : project.skin->addedMeshes) {
        if (added.name.empty() || !names.insert(added.name).second)
            return fault(added.name, "every added mesh needs a name of its own");
        if (!isFinite(added.sourceFromFile) || !inRange(added.sourceFromFile.scale.cwiseAbs().maxCoeff(), 1e-12, 1e12))
            return fault(added.name, "its placement must be made of numbers, and its size must not be zero");
    }
    names.clear();
    for (const Weighting& weighting : project.skin->weightings) {
        if (!names.insert(weighting.mesh).second)
            return fault(weighting.mesh, "its weights are set twice");
        if (weighting.bone ? !project.skeleton.contains(*weighting.bone) : weighting.origin == WeightOrigin::OneBone)
            return fault(weighting.mesh, "the bone that it rides on is not in the skeleton");
        if (!std::ranges::all_of(weighting.paint | std::views::join, std::bind_front(isSoundPaint, std::cref(project))))
            return fault(weighting.mesh, "a painted vertex needs a weight above 0 and up to 1 for each of its bones");
        if (weighting.smoothingPasses > mostSmoothingPasses || !inRange(weighting.pruneBelow, 0, 1) ||
            !inRange(weighting.bonesPerVertex, 1, mostBonesPerVertex))
            return fault(weighting.mesh,
                         fmt::format("smoothing must be from 0 to {} passes, pruning from 0 to 100%, and the bones for "
                                     "a vertex from 1 to {}",
                                     mostSmoothingPasses, mostBonesPerVertex));
    }
    return {};
}

bool isSoundKey(const Project& project, const SmartKey& key)
{
    const auto soundMoves = [](const VertexCorrection& correction) {
        return std::ranges::all_of(correction.moves, [](const VertexMove& move) {
            return move.at.cast<float>().allFinite() && move.by.cast<float>().allFinite();
        });
    };
    const auto soundBone = [&](const BoneCorrection& correction) {
        return project.skeleton.contains(correction.bone) && isFinite(correction.offset);
    };
    const auto soundShape = [](const ShapeCorrection& correction) { return inRange(correction.weight, -1e6, 1e6); };
    return key.rotation.coeffs().allFinite() && std::ranges::all_of(key.vertices, soundMoves) &&
           std::ranges::all_of(key.bones, soundBone) && std::ranges::all_of(key.shapes, soundShape);
}

Status checkSmartskins(const Project& project)
{
    std::set<std::string_view> names;
    for (const Smartskin& smartskin : project.skin->smartskins) {
        if (!project.skeleton.contains(smartskin.bone))
            return refusal("a smartskin's bone is not in the skeleton");
        for (const SmartKey& key : smartskin.keys) {
            const std::string place = fmt::format("smartskin key '{}'", key.name);
            if (key.name.empty() || !names.insert(key.name).second)
                return failure({.place = place, .cause = "every key needs a name of its own"});
            if (!isSoundKey(project, key))
                return failure({.place = place, .cause = "it has a number out of range, or a bone that is gone"});
        }
    }
    return {};
}

void warnOfMeshWork(const Character& character, Diagnostics& problems)
{
    const auto warn = [&](const std::string& mesh, std::string cause) {
        problems.push_back(warning({.place = placeOfMesh(mesh), .cause = std::move(cause)}));
    };
    for (const AddedMesh& added : character.skin->addedMeshes)
        if (contentOf(character, added) == nullptr)
            warn(added.name, fmt::format("'{}' cannot be read; the work on it is kept until it is relinked",
                                         toUtf8(added.file.filename())));
    for (const std::string& name : workedMeshNames(character)) {
        if (std::ranges::count(character.meshes, name, &Mesh::name) == 0) {
            if (!character.sourceMissing && findAddedMesh(character, name) == nullptr &&
                std::ranges::count(character.hiddenMeshes, name, &Mesh::name) == 0)
                warn(name, "it is gone from the source; the work on its skin is kept, in case it comes back");
            continue;
        }
        std::size_t unreached = 0;
        for (const Mesh& part : character.meshes)
            unreached += part.name == name ? unreachedVertices(character, part).size() : 0;
        if (unreached > 0 && !weightingOf(character, name).unreachedToNearest)
            warn(name, fmt::format("no capsule reaches {} of its vertices; widen the capsules, or send those to the "
                                   "nearest bone",
                                   unreached));
        if (const std::size_t stray = strayPaintCount(character, name); stray > 0)
            warn(name, fmt::format("it has changed, so {} of its painted vertices are no longer there", stray));
        if (const std::size_t stray = strayMoveCount(character, name); stray > 0)
            warn(name,
                 fmt::format("it has changed, so {} of the vertices that smartskin moves are no longer there", stray));
    }
}

void warnOfCutters(const Character& character, Diagnostics& problems)
{
    for (const BoneIndex bone : cutterBones(character)) {
        const auto warn = [&](std::string cause) {
            problems.push_back(
                warning({.place = placeOfSkinBone(character, bone), .cause = std::move(cause), .bone = bone}));
        };
        const CutterFaults faults = examineCutter(character, bone);
        if (faults.triangles == 0 && !character.sourceMissing)
            warn("it is a Boolean Cutter, but has no geometry to cut with");
        if (faults.openEdges > 0)
            warn(fmt::format("its Boolean Cutter is open along {} edges, so the cut will be ragged", faults.openEdges));
        if (faults.innerEdges > 0)
            warn(fmt::format("its Boolean Cutter has inner faces, which meet the outside along {} edges",
                             faults.innerEdges));
        else if (faults.innerShells > 0)
            warn("its Boolean Cutter has inner faces: one piece of it lies in another");
    }
}

} // namespace

Status checkSkin(const Project& project)
{
    return checkCapsules(project).and_then([&] { return checkMeshWork(project); }).and_then([&] {
        return checkSmartskins(project);
    });
}

Diagnostics skinProblems(const Character& character)
{
    Diagnostics problems;
    warnOfMeshWork(character, problems);
    warnOfCutters(character, problems);
    return problems;
}

} // namespace rigwright
