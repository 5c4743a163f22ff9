#include "core/base/paths.hpp"
#include "core/formats/common/extensions.hpp"
#include "core/formats/common/file_set.hpp"
#include "core/formats/common/files.hpp"
#include "core/formats/fbx/write/write_fbx.hpp"
#include "core/formats/gcha/gcha.hpp"
#include "core/formats/gcha/geometry.hpp"
#include "core/formats/gcha/replace_gcha.hpp"
#include "core/rig/bone_editing.hpp"
#include "core/rig/skeleton_edits.hpp"
#include "core/skin/skin_settings.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace rigwright {
namespace {

namespace fs = std::filesystem;

/// In the header of an FBX that we wrote for this .gcha, and so may write again. Any program that saves it drops this.
std::string geometryMarkFor(const fs::path& gchaFile)
{
    return fmt::format("Rigwright, as the geometry of '{}'", toUtf8(gchaFile.filename()));
}

/// Whether the FBX that the character came from, directly or through a .gcha, still has its bones and skin.
/// One with scale on or above its bones does not serve, since crowd systems lose that.
bool sourceServes(const Project& project)
{
    const std::string extension = extensionOf(project.source.file);
    const auto isEdited = [](const BoneSettings& bone) {
        return *bone.origin != BoneOrigin() || *bone.skinning != BoneSkinning();
    };
    std::error_code absent; // It may have been moved since it was read.
    return (extension == gchaExtension || (extension == fbxExtension && fs::exists(project.source.file, absent) &&
                                           !hasScaledBones(project.skeleton))) &&
           *project.skeletonEdits == SkeletonEdits() && *project.skin == SkinSettings() &&
           std::ranges::none_of(project.boneSettings, isEdited);
}

Status checkReplaceable(const Project& project, const fs::path& file, std::string_view text)
{
    return gcha::checkNotNewer(file).and_then([&]() -> Status {
        if (!isSameFile(file, project.source.file))
            return {};
        if (includedBones(project).size() < project.skeleton.size())
            return failure({.file = file,
                            .cause = "not overwritten, as that would drop the bones outside the start joint; choose "
                                     "another name"});
        return gcha::checkNothingDropped(file, text);
    });
}

} // namespace

bool needsOwnGeometry(const Character& character)
{
    return (!character.meshes.empty() || !character.links.missingGeometry.empty()) && !sourceServes(character);
}

bool isGeometryOf(const fs::path& gchaFile, const fs::path& file)
{
    return startOfFile(file, 1024).find(geometryMarkFor(gchaFile)) != std::string::npos;
}

Result<Diagnostics> saveGcha(const Character& character, const fs::path& file, const fs::path& geometryFile,
                             const Progress& progress)
{
    const bool needsGeometry = needsOwnGeometry(character);
    auto made = gchaText(character, file, needsGeometry ? geometryFile : fs::path());
    if (!made)
        return failure(made.error());
    if (const Status replaceable = checkReplaceable(character, file, made->text); !replaceable)
        return failure(replaceable.error());
    Diagnostics& notes = made->losses;
    if (progress.cancelled())
        return cancellation();
    if (!needsGeometry)
        return writeFileAtomically(file, made->text).map([&] { return notes; });

    notes.push_back(warning(
        {.file = file,
         .cause = fmt::format("Golaem needs an FBX with the same bones and meshes, so {} is written beside it{}",
                              toUtf8(geometryFile.filename()),
                              geometryFile.stem() == file.stem() ? "" : "; the FBX of its own name is not replaced")}));
    Diagnostics losses;
    const auto produceGeometry = [&](const ByteSink& write) {
        return encodeFbx(gcha::geometryOf(gcha::fitToGeometry(character, losses)), geometryMarkFor(file), write,
                         progress)
            .map([&](const Diagnostics& own) { losses.insert(losses.end(), own.begin(), own.end()); });
    };
    const auto produceText = [&](const ByteSink& write) {
        write(made->text);
        return Status();
    };
    // Neither takes its name until both are on the disk.
    const auto writeGeometry = [&](const fs::path&) {
        return streamFileAtomically(geometryFile, produceGeometry,
                                    [&](const fs::path& written) { return checkReopens(character, written); });
    };
    return streamFileAtomically(file, produceText, writeGeometry).map([&] {
        for (const Diagnostic& loss : losses)
            notes.push_back(warning({.file = geometryFile, .place = loss.place, .cause = loss.cause}));
        return notes;
    });
}

} // namespace rigwright
