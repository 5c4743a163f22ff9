#pragma once

#include "core/crowd/reel.hpp"

namespace rigwright::crowd {

/// Clips that can follow each other in one lane: those that stand, or those that go one way at about one speed.
struct Gait {
    double weight = 0;
    double metresPerTick = 0;
    std::vector<std::uint32_t> reel;
    Vec3 reach = Vec3::Zero(); ///< The furthest that its skin goes along each axis from the point that carries it.
};

/// The crowd's clips, bound to its character. Lengths are in metres, at the character's own size.
struct CrowdMotion {
    Footage footage;
    std::vector<Gait> gaits; ///< By rising speed.
    ModelPose rest;
    BoneIndex pelvis{};
    double bodySize = 1; ///< The greatest of its height, length and width.
};

[[nodiscard]] Result<CrowdMotion> makeCrowdMotion(const Character& character, std::span<const CrowdClip> clips,
                                                  const Progress& progress);

} // namespace rigwright::crowd
