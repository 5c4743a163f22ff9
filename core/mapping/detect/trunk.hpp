#pragma once

#include "core/mapping/detect/body_plan.hpp"

namespace rigwright::detect {

/// The midline of a body, shared out. No bone is in two parts.
struct Trunk {
    BoneIndex pelvis{};
    Assessment pelvisAssessment;
    std::vector<std::vector<BoneIndex>> spines; ///< Each after the one that it hangs from.
    std::vector<BoneIndex> head;                ///< From the base of the neck to the skull; empty if there is none.
};

[[nodiscard]] Trunk findTrunk(const View& view, const BodyPlan& plan);

} // namespace rigwright::detect
