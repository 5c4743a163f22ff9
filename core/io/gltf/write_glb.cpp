#include "core/io/gltf/write_glb.hpp"

#include "core/body/channels.hpp"
#include "core/character/validate.hpp"
#include "core/io/files.hpp"
#include "core/io/gltf/document.hpp"
#include "core/io/gltf/parts.hpp"

namespace rigwright {
namespace {

/// A skin's joints need one root, and geometry on no exported bone needs something still to hang from.
bool needsTopNode(const Character& character, const PlainRig& rig)
{
    const auto isRoot = [&](BoneIndex bone) { return !rig.skeleton[bone].parent; };
    const auto hasLooseJoint = [](const Mesh& mesh) {
        return std::ranges::any_of(mesh.joints, [](const SkinJoint& joint) { return !joint.bone; });
    };
    return !characterFromSource(character.space).matrix().isIdentity(1e-7) || character.options.startBone ||
           std::ranges::count_if(rig.bones, isRoot) > 1 || std::ranges::any_of(character.meshes, hasLooseJoint);
}

gltf::BoneNodes addBones(gltf::Document& document, const Character& character, const PlainRig& rig)
{
    for (const BoneIndex bone : rig.bones)
        document.reserveName(rig.skeleton[bone].name);
    std::optional<gltf::Index> top;
    if (needsTopNode(character, rig))
        top = document.addNode(document.freeName("CharacterSpace"), std::nullopt,
                               decompose(characterFromSource(character.space)));

    gltf::BoneNodes nodes;
    nodes.ofBone.resize(rig.skeleton.size());
    for (const BoneIndex index : rig.bones) {
        const Bone& bone = rig.skeleton[index];
        nodes.ofBone[index] =
            document.addNode(bone.name, bone.parent ? nodes.ofBone[*bone.parent] : top, bone.parentFromBone);
        if (bone.endInBone)
            document.addNode(document.freeName(bone.name + "_end"), nodes.ofBone[index], {*bone.endInBone});
    }
    nodes.top = top.value_or(*nodes.ofBone[rig.bones.front()]);
    return nodes;
}

Result<Diagnostics> write(const Character& character, const std::filesystem::path& file, const Progress& progress)
{
    if (const Status sound = checkIntegrity(character); !sound)
        return failure(sound.error());
    const auto rig = makePlainRig(character, progress.step(0, 0.7));
    if (!rig)
        return failure(rig.error());
    Diagnostics losses = rig->losses;
    if (character.source.missing)
        losses.push_back(warning({.cause = "the source file is missing, so there are no meshes or clips"}));
    if (character.mapping.origin != MappingOrigin::Automatic)
        losses.push_back(warning({.cause = "glTF has no place for the edited mapping; save a project to keep it"}));

    gltf::Document document;
    document.at("scenes", 0)["name"] = character.name;
    for (const auto& [name, value] : blindDataValues(character))
        document.at("scenes", 0)["extras"]["blindData"].push_back({{"name", name}, {"value", value}});
    const gltf::BoneNodes nodes = addBones(document, character, *rig);
    const auto skins = gltf::addSkins(document, character, nodes);
    const auto morphed = gltf::addMeshes(document, character, skins, losses);
    gltf::addAnimations(document, *rig, nodes, morphed);
    progress.report(0.9);
    if (progress.cancelled())
        return cancellation();
    return document.encode()
        .and_then([&](const std::string& bytes) { return writeFileAtomically(file, bytes); })
        .map([&] { return losses; });
}

} // namespace

Result<Diagnostics> writeGlb(const Character& character, const std::filesystem::path& file, const Progress& progress)
{
    Result<Diagnostics> result = write(withKeptChannels(character), file, progress);
    for (Diagnostic& diagnostic : result ? std::span(*result) : std::span(&result.error(), 1))
        diagnostic.file = file;
    return result;
}

} // namespace rigwright
