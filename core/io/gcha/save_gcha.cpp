#include "core/base/paths.hpp"
#include "core/io/exchange/texture_files.hpp"
#include "core/io/fbx/write_fbx.hpp"
#include "core/io/files.hpp"
#include "core/io/gcha/flat_skeleton.hpp"
#include "core/io/gcha/gcha.hpp"
#include "core/io/save_character.hpp"
#include "core/rig/skeleton_edits.hpp"
#include "core/skin/skin_rules.hpp"
#include "core/skin/skin_settings.hpp"

#include <fmt/format.h>

#include <fstream>

namespace rigwright {
namespace {

namespace fs = std::filesystem;

/// In the header of an FBX that we wrote for this .gcha, and so may write again. Any program that saves it drops this.
std::string geometryMarkFor(const fs::path& gchaFile)
{
    return fmt::format("Rigwright, as the geometry of '{}'", toUtf8(gchaFile.filename()));
}

/// Whether the FBX that the character came from, directly or through a .gcha, still has its bones and skin.
bool sourceServes(const Character& character)
{
    const std::string extension = extensionOf(character.source.file);
    const auto isEdited = [](const BoneSettings& bone) {
        return *bone.origin != BoneOrigin() || *bone.skinning != BoneSkinning();
    };
    return (extension == fbxExtension || extension == gchaExtension) && *character.skeletonEdits == SkeletonEdits() &&
           *character.skin == SkinSettings() && std::ranges::none_of(character.boneSettings, isEdited);
}

fs::path geometryFileFor(const Character& character, const fs::path& gchaFile)
{
    return usableFileName(fs::path(gchaFile).replace_extension(fbxExtension), [&](const fs::path& file) {
        std::error_code absent;
        if (!fs::is_regular_file(file, absent) || fs::equivalent(file, character.source.file, absent))
            return false;
        std::string header(1024, '\0');
        std::ifstream(file, std::ios::binary).read(header.data(), std::ssize(header));
        return header.find(geometryMarkFor(gchaFile)) != std::string::npos;
    });
}

/// The meshes on exactly the bones that the .gcha lists, which have one root and no scale.
Character geometryOf(const Character& character)
{
    const gcha::FlatSkeleton flat = gcha::flatten(character);
    Character geometry{.meshes = character.meshes, .materials = character.materials, .space = character.space};
    for (const gcha::FlatBone& bone : flat.bones)
        geometry.skeleton.add(
            makeBone(bone.name, bone.parent < 0 ? std::nullopt : std::optional(static_cast<BoneIndex>(bone.parent)),
                     bone.parentFromBone));
    geometry.boneSettings.resize(geometry.skeleton.size());

    const ModelPose rest = toModel(character.skeleton, restPose(character.skeleton));
    const ModelPose flatRest = toModel(geometry.skeleton, restPose(geometry.skeleton));
    for (Mesh& mesh : geometry.meshes) {
        for (SkinJoint& joint : mesh.joints) {
            const Affine sourceFromMesh = joint.bone ? rest[*joint.bone] * joint.boneFromMesh : joint.boneFromMesh;
            // Skin that is on none of these bones rides on the root, as it would otherwise be left behind.
            joint.bone = static_cast<BoneIndex>(joint.bone ? std::max(flat.numbers[*joint.bone], 0) : 0);
            joint.boneFromMesh = flatRest[*joint.bone].inverse() * sourceFromMesh;
        }
    }
    return geometry;
}

/// Writes both or neither.
Status writeWithGeometry(const fs::path& file, std::string_view text, const fs::path& geometryFile,
                         std::string_view geometry)
{
    const Result<std::string> old = readFile(geometryFile);
    if (Status written = writeFileAtomically(geometryFile, geometry); !written)
        return written;
    Status written = writeFileAtomically(file, text);
    if (std::error_code ignored; !written && !old)
        fs::remove(geometryFile, ignored);
    else if (!written && !writeFileAtomically(geometryFile, *old))
        written.error().cause += ", but its FBX has been written again";
    return written;
}

} // namespace

Result<Diagnostics> saveGcha(const Character& character, const fs::path& file, const Progress& progress)
{
    const bool needsGeometry = !character.meshes.empty() && !sourceServes(character);
    const fs::path geometryFile = needsGeometry ? geometryFileFor(character, file) : fs::path();
    auto made = gchaText(character, file, geometryFile);
    if (!made)
        return failure(made.error());
    Diagnostics& notes = made->losses;
    for (Diagnostic& loss : skinLosses(character, true))
        notes.emplace_back(std::move(loss)).file = file;
    if (progress.cancelled())
        return cancellation();
    if (!needsGeometry)
        return writeFileAtomically(file, made->text).map([&] { return notes; });

    auto geometry =
        encodeFbx(geometryOf(readyForExport(character, DefaultRoll::Applied)), geometryMarkFor(file), progress);
    if (!geometry)
        return failure({.severity = geometry.error().severity, .file = geometryFile, .cause = geometry.error().cause});
    notes.push_back(warning(
        {.file = file,
         .cause = fmt::format("Golaem needs an FBX with the same bones and meshes, so {} is written beside it{}",
                              toUtf8(geometryFile.filename()),
                              geometryFile.stem() == file.stem() ? "" : "; the FBX of its own name is not replaced")}));
    for (Diagnostic& loss : geometry->losses) {
        loss.file = geometryFile;
        loss.bone.reset();
        notes.push_back(std::move(loss));
    }
    return writeWithGeometry(file, made->text, geometryFile, geometry->bytes).map([&] { return notes; });
}

} // namespace rigwright
