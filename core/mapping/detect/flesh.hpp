#pragma once

#include "core/base/indexed_vector.hpp"
#include "core/character/mesh.hpp"

namespace rigwright::detect {

/// The skin that one bone carries, reduced to its moments so that any pose can be judged without touching a vertex.
struct Flesh {
    double share = 0; ///< Of all the character's skin weight.
    Vec3 centreInBone = Vec3::Zero();
    Mat3 covarianceInBone = Mat3::Zero();
};

/// A mesh that hangs rigidly from a bone counts as its skin.
[[nodiscard]] PerBone<Flesh> measureFlesh(std::span<const Mesh> meshes, std::size_t boneCount);

/// Standard deviations across a bone: the two are alike for a round limb, and far apart for a membrane.
struct CrossSection {
    double width = 0;
    double thickness = 0;
};

[[nodiscard]] CrossSection crossSection(const Mat3& covariance, const Vec3& unitAlong);

} // namespace rigwright::detect
