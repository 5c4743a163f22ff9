#pragma once

#include "core/base/diagnostic.hpp"
#include "core/skin/vertex_grab.hpp"

#include <map>

namespace rigwright {

enum class BrushMode { Add, Subtract, Smooth };

struct WeightBrush {
    BrushMode mode = BrushMode::Add;
    double strength = 0.5; ///< From 0 to 1: how far one stroke goes where the brush is fullest.
    bool mirrored = true;  ///< The other side is painted too, for the bone's twin.
};

/// One stroke of the brush. Going over a vertex twice does no more than going over it once.
class WeightStroke {
public:
    void dab(std::span<const GrabbedVertex> vertices);

    /// Paints the character as it was when the stroke began. What a bone gains or loses, a vertex's other bones give
    /// up or share; if it has no others, the bone's parent takes it. Smoothing needs no bone.
    [[nodiscard]] Status paint(Character& character, const WeightBrush& brush, std::optional<BoneIndex> bone) const;

private:
    std::map<std::size_t, std::map<std::uint32_t, double>> m_shares; ///< By mesh and by vertex.
};

} // namespace rigwright
