#pragma once

#include "core/character/character.hpp"
#include "core/skin/falloff.hpp"
#include "core/skin/twist_spread.hpp"

/// Runs a `Weighting`. The parts of a mesh, one for each material, are weighted as one so that no seam opens.
namespace rigwright {

class MeshSurface;

/// The pose in which a mesh lies undeformed: the rest pose if it does there, and otherwise the bind pose.
struct MeshBinding {
    ModelPose sourceFromBone;
    std::vector<Affine> sourceFromPart;
};
[[nodiscard]] MeshBinding bindingOf(const Project& project, std::span<const Mesh> parts);

/// The meshes of that name.
[[nodiscard]] std::vector<Mesh> partsNamed(const Character& character, std::string_view mesh);

struct BoneCapsules {
    std::vector<BoneIndex> bones;
    std::vector<FalloffCapsule> capsules; ///< One for each of them.
    bool operator==(const BoneCapsules&) const = default;
};
/// Of the bones that have falloff, in the pose's space.
[[nodiscard]] BoneCapsules capsulesIn(const Character& character, const ModelPose& pose);

/// Between the character's two sides, in the pose's space.
struct Midplane {
    Vec3 point = Vec3::Zero();
    Vec3 left = Vec3::UnitX();        ///< Its unit normal.
    std::vector<std::uint32_t> twins; ///< By bone, and then one for no bone.
    bool operator==(const Midplane&) const = default;
};
[[nodiscard]] Midplane midplaneOf(const Character& character, const ModelPose& sourceFromBone);

/// All that a mesh's weights depend on, in the source's space. While it stays the same, so do they.
struct WeightJob {
    Weighting weighting;
    std::vector<Mesh> parts;
    std::vector<Eigen::Matrix4d> sourceFromPart;
    std::uint32_t boneCount = 0;
    FalloffCurve curve;
    BoneCapsules capsules;
    Midplane midplane;
    std::vector<TwistSpread> spreads;
    bool operator==(const WeightJob&) const = default;
};
[[nodiscard]] WeightJob makeWeightJob(const Character& character, const Weighting& weighting, std::vector<Mesh> parts,
                                      const MeshBinding& binding);

struct WeightedPart {
    std::shared_ptr<const Geometry> geometry;
    std::vector<std::optional<BoneIndex>> moreJoints; ///< Those that it needs after the part's own.
    std::vector<std::uint32_t> unreached;             ///< The vertices that no capsule reaches.
    std::size_t strayPaint = 0; ///< For a mesh's first part: how many painted vertices are in none.
};
/// `surface` is made when it is first needed. Pass it again for as long as the parts' geometry is the same.
[[nodiscard]] std::vector<WeightedPart> weighParts(const WeightJob& job, std::shared_ptr<const MeshSurface>& surface);

} // namespace rigwright
