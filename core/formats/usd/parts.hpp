#pragma once

// Private to the USD writer: the steps that fill the character's prim.

#include "core/formats/exchange/bound_rig.hpp"
#include "core/formats/usd/layer.hpp"

#include <map>

namespace rigwright::usd {

/// A blend shape of one mesh, as clips know it.
struct ShapeChannel {
    std::string mesh;
    std::string shape;
    std::string token; ///< Quoted, and unique among all the meshes' shapes.
    float defaultWeight = 0;
};

/// What the steps share.
struct Stage {
    const Character& character;
    const BoundRig& rig;
    std::string root;                ///< The path of the character's prim.
    std::vector<std::string> joints; ///< Each bone's path, quoted.
    std::vector<ShapeChannel> channels;
    double framesPerSecond = 30;
    std::map<const Texture*, std::string> textureLinks; ///< Relative to the file.
};

using MaterialPaths = IndexedVector<MaterialIndex, std::string>;

/// "st", "st1" and so on.
[[nodiscard]] std::string uvPrimvar(std::size_t set);

/// Adds what it cannot write to `losses`.
using StageWriter = std::function<Status(Layer& layer, Stage& stage, Diagnostics& losses)>;

/// `writeExport` for a .usda, with its textures. `progress` is for what comes before `write`.
[[nodiscard]] Result<Diagnostics> exportStage(const Character& character, const std::filesystem::path& file,
                                              const std::filesystem::path& textureFolder, const Progress& progress,
                                              const StageWriter& write);

void addHeader(Layer& layer, const Stage& stage, std::string_view defaultPrim, double seconds);
/// The prim "Skeleton".
void addSkeleton(Layer& layer, const Stage& stage);
/// The scope "Materials".
[[nodiscard]] MaterialPaths addMaterials(Layer& layer, const Stage& stage);
/// The scope "Meshes".
void addMeshes(Layer& layer, const Stage& stage, const MaterialPaths& materials);

/// One `SkelAnimation` named `name`.
void addClip(Layer& layer, const Stage& stage, const std::string& name, const PlainClip& clip);

} // namespace rigwright::usd
