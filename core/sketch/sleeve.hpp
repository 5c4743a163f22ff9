#pragma once

#include "core/character/mesh.hpp"
#include "core/sketch/sketch.hpp"

namespace rigwright::sketch {

/// A cross-section of a sleeve.
struct Station {
    Vec3 centre;
    Vec2 girth;       ///< Half sizes: along the sleeve's `across`, and square to that.
    BoneIndex bone{}; ///< Moves the sleeve from here to the next station.
};

/// Adds a closed tube with rounded ends through two stations or more. Its corners, girths and weights are eased from
/// station to station. The geometry must have four influences a vertex.
void addSleeve(Geometry& geometry, std::span<const Station> stations, const Vec3& across);

} // namespace rigwright::sketch
