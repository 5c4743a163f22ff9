#include "core/skin/weight_paint.hpp"

#include "core/character/limits.hpp"
#include "core/skin/vertex_weights.hpp"

#include <cmath>
#include <ranges>

namespace rigwright {
namespace {

PaintedWeights paintOf(const Weighting& weighting)
{
    PaintedWeights all;
    for (const PaintedVertex& painted : weighting.paint | std::views::join) {
        const Vec3f at = painted.at.cast<float>();
        all[{at.x(), at.y(), at.z()}] = influencesOf(painted);
    }
    return all;
}

} // namespace

std::vector<Influence> influencesOf(const PaintedVertex& painted)
{
    std::vector<Influence> influences;
    for (std::size_t i = 0; i < painted.bones.size(); ++i)
        addInfluence(influences,
                     {static_cast<std::uint32_t>(painted.bones[i]), static_cast<float>(painted.weights[i])});
    return influences;
}

void paintOver(Weighting& weighting, PaintedWeights fresh)
{
    constexpr double steps = 10'000;
    fresh.merge(paintOf(weighting));
    weighting.paint.clear();
    for (auto& [at, influences] : fresh) {
        VertexWeights normalised;
        normalised.add(influences, mostBonesPerVertex);
        PaintedVertex painted{Vec3(at[0], at[1], at[2])};
        for (const Influence& influence : normalised[0]) {
            if (const double weight = std::round(influence.weight * steps) / steps; weight > 0) {
                painted.bones.push_back(BoneIndex{influence.joint});
                painted.weights.push_back(weight);
            }
        }
        if (painted.bones.empty())
            continue;
        if (weighting.paint.empty() || weighting.paint.back().size() == limits::bones)
            weighting.paint.emplace_back();
        weighting.paint.back().push_back(std::move(painted));
    }
}

void repaint(Weighting& weighting, const std::function<void(const Vec3&, std::vector<Influence>&)>& change)
{
    PaintedWeights all = paintOf(weighting);
    for (auto& [at, influences] : all)
        change(Vec3(at[0], at[1], at[2]), influences);
    paintOver(weighting, std::move(all));
}

} // namespace rigwright
