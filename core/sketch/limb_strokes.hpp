#pragma once

#include "core/sketch/reading.hpp"

/// Lines that are not simply one more limb.
namespace rigwright::sketch {

/// The share at which a line that runs from one hand or foot to another passes the body; unset for a single limb.
[[nodiscard]] std::optional<double> partingOf(const Polyline& line, const SpineReading& spine);

/// Whether two limbs of the reading are one limb that was traced twice.
[[nodiscard]] bool isSameLimb(const Reading& reading, const LimbReading& one, const LimbReading& other);

} // namespace rigwright::sketch
