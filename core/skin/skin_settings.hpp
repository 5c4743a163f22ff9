#pragma once

#include "core/base/enum_names.hpp"
#include "core/base/ids.hpp"
#include "core/math/transform.hpp"

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace rigwright {

/// One end of a bone's capsule.
struct FalloffEnd {
    double outer = 0.35; ///< Radius, as a share of the bone's length.
    double inner = 0.3;  ///< Radius, as a share of the outer.
    double cap = 1;      ///< How far the cap reaches along the bone, as a share of its radius.
    bool operator==(const FalloffEnd&) const = default;
};

/// The most that the outer radius and the cap may be: 100,000%.
inline constexpr double largestFalloffShare = 1000;

/// What one bone does to the skin, beyond carrying it.
struct BoneSkinning {
    bool hasFalloff = false;
    FalloffEnd atPivot;
    FalloffEnd atEnd;
    bool booleanCutter = false;
    bool twistBone = false; ///< It takes its parent's weights, the more the nearer along the parent they are to it.
    bool operator==(const BoneSkinning&) const = default;
};

/// How weight falls from a capsule's inner shape to its outer.
enum class FalloffType { Cubic, Linear, Channel };
template <>
inline constexpr auto enumNames<FalloffType> = words("cubic", "linear", "channel");

struct ChannelPoint {
    double across = 0; ///< Strictly between 0, the inner shape, and 1, the outer.
    double weight = 0;
    bool operator==(const ChannelPoint&) const = default;
};

struct FalloffCurve {
    FalloffType type = FalloffType::Cubic;
    std::vector<ChannelPoint> channel; ///< Rising in `across`. The curve's ends, (0, 1) and (1, 0), are not listed.
    bool operator==(const FalloffCurve&) const = default;
};

enum class WeightOrigin {
    File,    ///< As the mesh came.
    Falloff, ///< From the capsules.
    OneBone, ///< Rigid.
};
template <>
inline constexpr auto enumNames<WeightOrigin> = words("file", "falloff", "oneBone");

enum class WeightMirror { None, LeftToRight, RightToLeft };
template <>
inline constexpr auto enumNames<WeightMirror> = words("none", "leftToRight", "rightToLeft");

inline constexpr std::uint32_t mostSmoothingPasses = 50;
inline constexpr std::uint32_t mostBonesPerVertex = 32;

/// All of one vertex's weights, as the brush left them. It is known by where it is, as in a `VertexMove`.
struct PaintedVertex {
    Vec3 at = Vec3::Zero();
    std::vector<BoneIndex> bones;
    std::vector<double> weights; ///< One for each of them.
    bool operator==(const PaintedVertex&) const = default;
};

/// How the meshes of one name get their weights: these steps, in this order. The steps are kept and not their result,
/// so the weights follow the bones and suit a source whose vertices have changed.
struct Weighting {
    std::string mesh;
    WeightOrigin origin = WeightOrigin::File;
    std::optional<BoneIndex> bone;   ///< For `OneBone`.
    bool unreachedToNearest = false; ///< Otherwise a vertex that no capsule reaches keeps the file's weights.
    std::uint32_t smoothingPasses = 0;
    WeightMirror mirror = WeightMirror::None;
    std::vector<std::vector<PaintedVertex>> paint; ///< In runs, each no longer than a project's list may be.
    double pruneBelow = 0;                         ///< A vertex always keeps its heaviest bone.
    std::uint32_t bonesPerVertex = mostBonesPerVertex;
    bool operator==(const Weighting&) const = default;
};

/// Geometry from a file other than the source.
struct AddedMesh {
    std::string name; ///< Of all its parts.
    std::filesystem::path file;
    Transform sourceFromFile;
    /// As `Source::textures`. Where a project does not say, it is taken to have had all that its file names.
    std::optional<std::vector<std::string>> textures;
    bool operator==(const AddedMesh&) const = default;
};

/// Both are in the mesh's own space, before skinning. A vertex is known by where it is, which outlasts a renumbering of
/// the source and moves both sides of a seam.
struct VertexMove {
    Vec3 at = Vec3::Zero();
    Vec3 by = Vec3::Zero();
    bool operator==(const VertexMove&) const = default;
};

/// A mesh with more moves than a project's list may hold has several of these.
struct VertexCorrection {
    std::string mesh;
    std::vector<VertexMove> moves;
    bool operator==(const VertexCorrection&) const = default;
};

struct BoneCorrection {
    BoneIndex bone{};
    Transform offset; ///< In the bone's own frame. What hangs from the bone goes with it.
    bool operator==(const BoneCorrection&) const = default;
};

struct ShapeCorrection {
    std::string mesh;
    std::string shape;
    double weight = 0; ///< Added to the weight that the shape has anyway.
    bool operator==(const ShapeCorrection&) const = default;
};

/// What is corrected at one rotation of a bone.
struct SmartKey {
    std::string name;                 ///< Unique in the character: that of the blend shape which its vertices become.
    Quat rotation = Quat::Identity(); ///< From rest, about the bone's own axes.
    std::vector<VertexCorrection> vertices;
    std::vector<BoneCorrection> bones;
    std::vector<ShapeCorrection> shapes;
    bool operator==(const SmartKey&) const = default;
};

/// The part of a bone's rotation that its keys follow.
enum class SmartDrive { X, Y, Z, Rotation };
template <>
inline constexpr auto enumNames<SmartDrive> = words("x", "y", "z", "rotation");

/// The rest pose is a key too, which corrects nothing and is not listed.
struct Smartskin {
    BoneIndex bone{};
    SmartDrive drive = SmartDrive::Rotation;
    std::vector<SmartKey> keys;
    bool operator==(const Smartskin&) const = default;
};

/// A mesh that the user has hidden, or shown though its file hides it.
struct MeshVisibility {
    std::string mesh;
    bool hidden = true;
    bool operator==(const MeshVisibility&) const = default;
};

/// What the user has done to the skin as a whole.
struct SkinSettings {
    std::vector<AddedMesh> addedMeshes;
    FalloffCurve falloff;
    std::vector<Weighting> weightings; ///< At most one for a mesh name.
    std::vector<Smartskin> smartskins;
    std::vector<MeshVisibility> visibility;
    bool operator==(const SkinSettings&) const = default;
};

} // namespace rigwright
