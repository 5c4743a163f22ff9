#pragma once

#include "core/mapping/detect/body_plan.hpp"

namespace rigwright::detect {

struct Pelvis {
    BoneIndex bone{};
    Assessment assessment;
};

/// The joint that carries the whole body, unless that is a root on the floor: then the one nearest the hips.
[[nodiscard]] Pelvis findPelvis(const View& view, const BodyPlan& plan);

} // namespace rigwright::detect
