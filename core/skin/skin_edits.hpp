#pragma once

#include "core/base/diagnostic.hpp"
#include "core/character/character.hpp"
#include "core/skin/skin_settings.hpp"

/// The user's edits of weights and meshes. Each rebuilds the skin, and one that is refused changes nothing.
namespace rigwright {

/// Runs `change` on a copy, checks the skin settings, and rebuilds. Every edit of the skin goes through it.
[[nodiscard]] Status editSkin(Character& character, const std::function<Status(Character&)>& change);

[[nodiscard]] Status editBoneSkinning(Character& character, std::span<const BoneIndex> bones,
                                      const std::function<void(BoneSkinning&)>& change);
[[nodiscard]] Status setFalloffCurve(Character& character, const FalloffCurve& curve);

/// One that changes nothing, if the user has set none.
[[nodiscard]] Weighting weightingOf(const Project& project, const std::string& mesh);
[[nodiscard]] Status setWeighting(Character& character, const Weighting& weighting);

/// On every mesh that is not rigid: keeps each vertex's `most` heaviest bones, and drops weights under `least`.
[[nodiscard]] Status limitInfluences(Character& character, std::uint32_t most, double least);

/// Null for a mesh of the source.
[[nodiscard]] const AddedMesh* findAddedMesh(const Project& project, std::string_view mesh);
/// Adds it, with no skin, under a free name that it returns. A file that does not state its unit is taken to be in the
/// source's units and axes, or else in metres, centimetres, millimetres or inches: whichever best suits the bones.
[[nodiscard]] Result<std::string> addMesh(Character& character, const std::filesystem::path& file,
                                          std::shared_ptr<const MeshFile> content);
/// Keeps its name, its place and all the work on it.
[[nodiscard]] Status relinkMesh(Character& character, const std::string& mesh, const std::filesystem::path& file,
                                std::shared_ptr<const MeshFile> content);
/// With its weighting and its smartskin corrections.
[[nodiscard]] Status removeMesh(Character& character, const std::string& mesh);

/// Where an added mesh is, in character space.
struct MeshPlacement {
    double metresPerUnit = 1;
    Vec3 degrees = Vec3::Zero();
    Vec3 position = Vec3::Zero(); ///< Of the file's origin.
};
[[nodiscard]] MeshPlacement placementOf(const Project& project, const AddedMesh& mesh);
[[nodiscard]] Status placeMesh(Character& character, const std::string& mesh, const MeshPlacement& placement);

} // namespace rigwright
