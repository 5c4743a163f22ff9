#pragma once

#include "core/character/character.hpp"

namespace rigwright {

/// How one bone's weights are handed out along it to its twist bones. `Influence::joint` counts bones here.
struct TwistSpread {
    BoneIndex bone{};
    Vec3 pivot = Vec3::Zero();
    Vec3 along = Vec3::UnitZ();
    std::vector<std::pair<double, BoneIndex>> takers; ///< By rising distance from the pivot.
    bool operator==(const TwistSpread&) const = default;

    /// A vertex between two of the bones is shared by them, and one past the last goes to that.
    void apply(const Vec3& position, std::vector<Influence>& influences) const;
};

/// In the pose's space, for the parts of one mesh. A rigid mesh has none, and nor has one that uses the twist bones
/// already. With no parts, all are given.
[[nodiscard]] std::vector<TwistSpread> twistSpreads(const Project& project, const ModelPose& pose,
                                                    std::span<const Mesh> parts);

} // namespace rigwright
