#include "core/skin/skin_edits.hpp"

#include "core/base/find_by.hpp"
#include "core/base/names.hpp"
#include "core/base/paths.hpp"
#include "core/base/text.hpp"
#include "core/character/mesh_file.hpp"
#include "core/character/skinning.hpp"
#include "core/math/euler.hpp"
#include "core/skin/skin_rules.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace rigwright {
namespace {

constexpr EulerOrder placementOrder = EulerOrder::YXZ;

Status editAddedMesh(Character& character, const std::string& mesh, const std::function<void(AddedMesh&)>& change)
{
    if (findAddedMesh(character, mesh) == nullptr)
        return refusal(fmt::format("'{}' is not a mesh that was added", mesh));
    return editSkin(character, [&](Character& edited) {
        change(*std::ranges::find(edited.skin.edit().addedMeshes, mesh, &AddedMesh::name));
        return Status();
    });
}

std::string freeMeshName(const Character& character, const std::filesystem::path& file)
{
    const std::string stem = file.stem().empty() ? "Mesh" : repairName(toUtf8(file.stem()));
    return freeName(stem, "_", [&](const std::string& name) {
        return std::ranges::count(character.meshes, name, &Mesh::name) > 0 || findAddedMesh(character, name) != nullptr;
    });
}

Transform guessPlacement(const Project& project, const MeshFile& content)
{
    const Affine toCharacter = characterFromSource(project.space);
    if (content.statesUnit)
        return decompose(toCharacter.inverse());
    Bounds bones;
    const ModelPose rest = restInCharacter(project);
    for (const BoneIndex bone : includedBones(project)) {
        bones.extend(rest[bone].translation());
        bones.extend(rest[bone] * project.skeleton[bone].endInBone.value_or(Vec3::Zero()));
    }
    Bounds mesh;
    for (const MeshFile::Part& part : content.parts)
        for (const Vec3f& position : part.geometry->positions)
            mesh.extend(position.cast<double>());

    // A mesh is seldom much larger than the bones, but a prop may be far smaller, and lies among them.
    const double size = bones.diagonal().norm() > 1e-6 ? bones.diagonal().norm() : 1;
    const auto misfit = [&](const Affine& characterFromFile) {
        const Bounds placed = mesh.transformed(characterFromFile);
        const double larger = std::log(std::max(placed.diagonal().norm() / size, 1e-9));
        return std::max(larger, -larger / 4) + (placed.center() - bones.center()).norm() / size;
    };
    Affine best = toCharacter;
    for (const double metres : {1.0, 0.01, 0.001, 0.0254})
        if (const Affine other(Eigen::Scaling(metres)); misfit(other) < misfit(best) - 0.25)
            best = other;
    return best.isApprox(toCharacter) ? Transform() : decompose(toCharacter.inverse() * best);
}

} // namespace

Status editSkin(Character& character, const std::function<Status(Character&)>& change)
{
    Character edited = character;
    return change(edited).and_then([&] { return checkSkin(edited); }).map([&] { character = std::move(edited); });
}

Status editBoneSkinning(Character& character, std::span<const BoneIndex> bones,
                        const std::function<void(BoneSkinning&)>& change)
{
    return editSkin(character, [&](Character& edited) -> Status {
        for (const BoneIndex bone : bones) {
            if (!edited.boneSettings.contains(bone))
                return refusal("the bone is not in the skeleton");
            change(edited.boneSettings[bone].skinning.edit());
        }
        return {};
    });
}

Status setFalloffCurve(Character& character, const FalloffCurve& curve)
{
    return editSkin(character, [&](Character& edited) {
        edited.skin.edit().falloff = curve;
        return Status();
    });
}

Weighting weightingOf(const Project& project, const std::string& mesh)
{
    const auto& weightings = project.skin->weightings;
    const auto found = std::ranges::find(weightings, mesh, &Weighting::mesh);
    return found == weightings.end() ? Weighting{mesh} : *found;
}

Status setWeighting(Character& character, const Weighting& weighting)
{
    return editSkin(character, [&](Character& edited) {
        auto& weightings = edited.skin.edit().weightings;
        auto own = std::ranges::find(weightings, weighting.mesh, &Weighting::mesh);
        if (own == weightings.end())
            own = weightings.emplace(own);
        *own = weighting;
        if (own->origin != WeightOrigin::OneBone)
            own->bone.reset();
        if (*own == Weighting{weighting.mesh})
            weightings.erase(own);
        return Status();
    });
}

Status limitInfluences(Character& character, std::uint32_t most, double least)
{
    return editSkin(character, [&](Character& edited) {
        for (const Mesh& mesh : character.meshes) {
            if (rigidBoneOf(mesh))
                continue;
            Weighting weighting = weightingOf(edited, mesh.name);
            weighting.bonesPerVertex = most;
            weighting.pruneBelow = least;
            if (Status set = setWeighting(edited, weighting); !set)
                return set;
        }
        return Status();
    });
}

const AddedMesh* findAddedMesh(const Project& project, std::string_view mesh)
{
    const auto& added = project.skin->addedMeshes;
    return findBy(added, mesh, &AddedMesh::name);
}

Result<std::string> addMesh(Character& character, const std::filesystem::path& file,
                            std::shared_ptr<const MeshFile> content)
{
    std::error_code ignored;
    const Transform placement = guessPlacement(character, *content);
    const AddedMesh added{freeMeshName(character, file), std::filesystem::absolute(file, ignored).lexically_normal(),
                          placement, texturesToExpect({}, content->links)};
    const Status done = editSkin(character, [&](Character& edited) {
        edited.skin.edit().addedMeshes.push_back(added);
        edited.sources.meshes[added.file] = std::move(content);
        return Status();
    });
    return done.map([&] { return added.name; });
}

Status relinkMesh(Character& character, const std::string& mesh, const std::filesystem::path& file,
                  std::shared_ptr<const MeshFile> content)
{
    std::error_code ignored;
    const std::filesystem::path found = std::filesystem::absolute(file, ignored).lexically_normal();
    const auto relink = [&](AddedMesh& added) {
        added.file = found;
        added.textures = texturesToExpect({}, content->links);
    };
    return editAddedMesh(character, mesh, relink).map([&] { character.sources.meshes[found] = std::move(content); });
}

Status removeMesh(Character& character, const std::string& mesh)
{
    if (findAddedMesh(character, mesh) == nullptr && std::ranges::count(character.meshes, mesh, &Mesh::name) > 0)
        return refusal(fmt::format("'{}' is part of the source, so it cannot be removed", mesh));
    return editSkin(character, [&](Character& edited) {
        SkinSettings& settings = edited.skin.edit();
        const auto isFor = [&](const auto& work) { return work.mesh == mesh; };
        std::erase_if(settings.addedMeshes, [&](const AddedMesh& added) { return added.name == mesh; });
        std::erase_if(settings.weightings, isFor);
        for (Smartskin& smartskin : settings.smartskins) {
            for (SmartKey& key : smartskin.keys) {
                std::erase_if(key.vertices, isFor);
                std::erase_if(key.shapes, isFor);
            }
        }
        return Status();
    });
}

MeshPlacement placementOf(const Project& project, const AddedMesh& mesh)
{
    const Transform placed = decompose(characterFromSource(project.space) * toAffine(mesh.sourceFromFile));
    return {placed.scale.y(), toEulerDegrees(placed.rotation, placementOrder), placed.translation};
}

Status placeMesh(Character& character, const std::string& mesh, const MeshPlacement& placement)
{
    if (!std::isnormal(placement.metresPerUnit) || placement.metresPerUnit < 0)
        return refusal("the mesh's unit must be a positive number");
    const Transform placed{placement.position, fromEulerDegrees(placement.degrees, placementOrder),
                           Vec3::Constant(placement.metresPerUnit)};
    const Transform sourceFromFile = decompose(characterFromSource(character.space).inverse() * toAffine(placed));
    return editAddedMesh(character, mesh, [&](AddedMesh& added) { added.sourceFromFile = sourceFromFile; });
}

} // namespace rigwright
