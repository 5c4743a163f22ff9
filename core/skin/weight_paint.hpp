#pragma once

#include "core/character/mesh.hpp"
#include "core/skin/skin_settings.hpp"

#include <functional>
#include <map>

/// The painted vertices of a `Weighting`. `Influence::joint` counts bones here.
namespace rigwright {

[[nodiscard]] std::vector<Influence> influencesOf(const PaintedVertex& painted);

/// By place in the mesh's own space.
using PaintedWeights = std::map<std::array<float, 3>, std::vector<Influence>>;
/// Over what is painted there already. Weights are normalised and rounded, and a vertex with none is unpainted.
void paintOver(Weighting& weighting, PaintedWeights fresh);
/// Changes the weights of every painted vertex.
void repaint(Weighting& weighting, const std::function<void(const Vec3& at, std::vector<Influence>&)>& change);

} // namespace rigwright
