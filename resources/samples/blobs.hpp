#pragma once

#include "core/character/mesh.hpp"

namespace rigwright::samples {

/// Skin weights that pass smoothly from bone to bone along a line.
struct Ramp {
    struct Stop {
        Vec3 point; ///< Level with this point along `axis`, the bone has all the weight.
        BoneIndex bone{};
    };
    Vec3 axis = Vec3::UnitY();
    std::vector<Stop> stops; ///< In order along the axis.
};

/// A tapered capsule, in its part's space.
struct Blob {
    Vec3 from;
    Vec3 to;
    double fromRadius = 0;
    double toRadius = 0;
    Ramp ramp;
    double fillet = 0.02;       ///< How far it melts into the blobs before it.
    Vec3 squash = Vec3::Ones(); ///< Multiplies the radii, axis by axis.
    Colour tint;
    bool openEnd = false; ///< Cut off square at `to`, like a sleeve.
};

/// Cuts off a part beyond a plane.
struct Hem {
    Vec3 point;
    Vec3 outward;
};

/// One closed surface.
struct Part {
    std::vector<Blob> blobs;
    std::vector<Hem> hems;
    Vec3 cell = Vec3::Constant(0.012);         ///< The spacing of its vertices.
    double weightBlur = 0.012;                 ///< The distance over which neighbouring blobs share their weights.
    Affine modelFromPart = Affine::Identity(); ///< Rigid, but it may mirror. Ramps are in the model's space.
};

/// Meshes the part by surface nets (Gibson 1998). An influence's joint is the index of its bone.
[[nodiscard]] Geometry meshPart(const Part& part);

/// 0 below 0, 1 above 1, and level at both.
[[nodiscard]] double ease(double share);

} // namespace rigwright::samples
