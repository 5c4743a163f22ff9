#include "core/skin/twist_spread.hpp"

#include "core/character/skinning.hpp"
#include "core/skin/skin_settings.hpp"
#include "core/skin/vertex_weights.hpp"

#include <algorithm>
#include <map>

namespace rigwright {

void TwistSpread::apply(const Vec3& position, std::vector<Influence>& influences) const
{
    auto giver = static_cast<std::uint32_t>(bone);
    const auto own = std::ranges::find(influences, giver, &Influence::joint);
    float weight = own == influences.end() ? 0 : own->weight;
    const double distance = (position - pivot).dot(along);
    for (double from = 0; const auto& [to, taker] : takers) {
        weight *= static_cast<float>(std::clamp((distance - from) / std::max(to - from, 1e-12), 0.0, 1.0));
        if (weight <= 0)
            return;
        addInfluence(influences, {giver, -weight});
        giver = static_cast<std::uint32_t>(taker);
        addInfluence(influences, {giver, weight});
        from = to;
    }
}

std::vector<TwistSpread> twistSpreads(const Project& project, const ModelPose& pose, std::span<const Mesh> parts)
{
    std::map<BoneIndex, TwistSpread> spreads;
    for (const BoneIndex bone : project.skeleton.indices()) {
        const auto parent = project.skeleton[bone].parent;
        if (!parent || !project.boneSettings[bone].skinning->twistBone)
            continue;
        const Vec3 offset = pose[bone].translation() - pose[*parent].translation();
        const TwistSpread fresh{*parent, pose[*parent].translation(), directionOr(offset, Vec3::UnitZ())};
        spreads.try_emplace(*parent, fresh).first->second.takers.emplace_back(offset.norm(), bone);
    }
    const auto uses = [&](const std::pair<double, BoneIndex>& taker) {
        return std::ranges::any_of(parts, [&](const Mesh& part) {
            return std::ranges::any_of(part.geometry->influences, [&](const Influence& influence) {
                return influence.weight > 0 && part.joints[influence.joint].bone == taker.second;
            });
        });
    };
    std::vector<TwistSpread> wanted;
    for (auto& [bone, spread] : spreads) {
        const auto isRigid = [&](const Mesh& part) { return rigidBoneOf(part).has_value(); };
        std::ranges::sort(spread.takers);
        if ((parts.empty() || !std::ranges::all_of(parts, isRigid)) && std::ranges::none_of(spread.takers, uses))
            wanted.push_back(std::move(spread));
    }
    return wanted;
}

} // namespace rigwright
