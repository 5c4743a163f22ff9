#include "core/skin/follow_skin.hpp"

#include "core/skin/mesh_weights.hpp"
#include "core/skin/point_tree.hpp"
#include "core/skin/smartskin_edits.hpp"
#include "core/skin/vertex_moves.hpp"
#include "core/skin/vertex_weights.hpp"
#include "core/skin/weight_paint.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

namespace rigwright {
namespace {

void convertDrive(Smartskin& smartskin, const BoneSpaceChange& change)
{
    for (SmartKey& key : smartskin.keys)
        key.rotation = change.convertTurn(key.rotation);
    if (smartskin.drive != SmartDrive::Rotation)
        smartskin.drive = static_cast<SmartDrive>(change.nearestAxis(static_cast<int>(smartskin.drive)).first);
}

/// It still turns and scales about the bone's pivot, wherever that now is.
Transform convertedOffset(const Transform& offset, const BoneSpaceChange& change)
{
    Transform converted{change.newFromOld.linear() * offset.translation, change.convertTurn(offset.rotation)};
    for (int axis = 0; axis < 3; ++axis)
        converted.scale[change.nearestAxis(axis).first] = offset.scale[axis];
    return converted;
}

/// Each vertex takes the mirror image of the move at its own mirror image.
std::vector<VertexMove> mirroredMoves(const Character& character, const std::string& mesh,
                                      std::span<const VertexMove> moves, const Affine& reflection)
{
    const std::vector<Mesh> parts = partsNamed(character, mesh);
    const MeshBinding binding = bindingOf(character, parts);
    std::map<std::array<float, 3>, Vec3> images;
    for (std::size_t i = 0; i < parts.size(); ++i) {
        const Geometry& geometry = *parts[i].geometry;
        const Affine characterFromPart = characterFromSource(character.space) * binding.sourceFromPart[i];
        const Affine mirror = safeInverse(characterFromPart) * reflection * characterFromPart;
        Eigen::AlignedBox3f bounds;
        for (const Vec3f& position : geometry.positions)
            bounds.extend(position);
        const PointTree tree(geometry.positions);
        for (const VertexMove& move : moves) {
            if (const auto vertex = tree.nearest((mirror * move.at).cast<float>(), bounds.diagonal().norm() / 100)) {
                const Vec3f& at = geometry.positions[*vertex];
                images[{at.x(), at.y(), at.z()}] = mirror.linear() * move.by;
            }
        }
    }
    std::vector<VertexMove> result;
    result.reserve(images.size());
    for (const auto& [at, by] : images)
        result.push_back({Vec3(at[0], at[1], at[2]), by});
    return result;
}

SmartKey mirroredKey(const Character& character, const SmartKey& key, const BoneMirror& mirror)
{
    SmartKey image{.rotation = key.rotation};
    std::set<std::string> meshes;
    for (const VertexCorrection& correction : key.vertices)
        if (meshes.insert(correction.mesh).second)
            setMoves(image, correction.mesh,
                     mirroredMoves(character, correction.mesh, movesOf(key, correction.mesh), mirror.reflection));
    const ModelPose rest = restInCharacter(character);
    for (const BoneCorrection& correction : key.bones) {
        const BoneIndex twin = mirror.twins[correction.bone];
        Affine twinFromBone = safeInverse(rest[twin]) * mirror.reflection * rest[correction.bone];
        twinFromBone.translation().setZero();
        image.bones.push_back(
            {twin, decompose(twinFromBone * toAffine(correction.offset) * safeInverse(twinFromBone))});
    }
    return image;
}

} // namespace

Diagnostics renumberSkinWork(Project& project, const BoneMap& counterparts)
{
    if (project.skin->weightings.empty() && project.skin->smartskins.empty())
        return {};
    const auto heirOf = [&](std::optional<BoneIndex> bone) {
        while (bone && !counterparts[*bone])
            bone = project.skeleton[*bone].parent;
        return bone ? counterparts[*bone] : std::nullopt;
    };
    SkinSettings& settings = project.skin.edit();
    for (Weighting& weighting : settings.weightings) {
        weighting.bone = heirOf(weighting.bone);
        if (!weighting.bone && weighting.origin == WeightOrigin::OneBone)
            weighting.origin = WeightOrigin::File;
        repaint(weighting, [&](const Vec3&, std::vector<Influence>& influences) {
            for (const Influence& old : std::exchange(influences, {}))
                if (const auto heir = heirOf(BoneIndex{old.joint}))
                    addInfluence(influences, {static_cast<std::uint32_t>(*heir), old.weight});
        });
    }

    Diagnostics losses;
    const auto renumber = [&](auto& items, const std::string& loss) {
        std::erase_if(items, [&](const auto& item) {
            if (!counterparts[item.bone])
                losses.push_back(warning({.place = fmt::format("bone '{}'", project.skeleton[item.bone].name),
                                          .cause = fmt::format("the bone is gone, so {}", loss)}));
            return !counterparts[item.bone];
        });
        for (auto& item : items)
            item.bone = *counterparts[item.bone];
    };
    renumber(settings.smartskins, "its smartskin is dropped");
    for (Smartskin& smartskin : settings.smartskins)
        for (SmartKey& key : smartskin.keys)
            renumber(key.bones, fmt::format("smartskin key '{}' no longer moves it", key.name));
    return losses;
}

void convertSmartskins(Project& project, const BoneSpaceChanges& changes)
{
    if (project.skin->smartskins.empty())
        return;
    for (Smartskin& smartskin : project.skin.edit().smartskins) {
        if (const auto& change = changes[smartskin.bone])
            convertDrive(smartskin, *change);
        for (SmartKey& key : smartskin.keys)
            for (BoneCorrection& correction : key.bones)
                if (const auto& change = changes[correction.bone])
                    correction.offset = convertedOffset(correction.offset, *change);
    }
}

void mirrorSmartskins(Character& character, const BoneMirror& mirror)
{
    const std::vector<Smartskin> originals = character.skin->smartskins;
    for (const MirroredBone& pair : mirror.bones) {
        if (pair.bone == pair.twin || std::ranges::count(originals, pair.bone, &Smartskin::bone) == 0)
            continue;
        auto& smartskins = character.skin.edit().smartskins;
        std::erase_if(smartskins, [&](const Smartskin& smartskin) { return smartskin.bone == pair.twin; });
        for (const Smartskin& original : originals) {
            if (original.bone != pair.bone)
                continue;
            Smartskin& image = smartskins.emplace_back(Smartskin{pair.twin, original.drive});
            for (const SmartKey& key : original.keys) {
                SmartKey mirroredOne = mirroredKey(character, key, mirror);
                mirroredOne.name = freeKeyName(character, pair.twin);
                image.keys.push_back(std::move(mirroredOne));
            }
            convertDrive(image, pair.change);
        }
    }
}

void keepAddedMeshesInPlace(const Character& before, Character& after)
{
    if (after.skin->addedMeshes.empty() || before.space == after.space)
        return;
    const Affine newFromOld = characterFromSource(after.space).inverse() * characterFromSource(before.space);
    for (AddedMesh& added : after.skin.edit().addedMeshes)
        added.sourceFromFile = decompose(newFromOld * toAffine(added.sourceFromFile));
}

} // namespace rigwright
