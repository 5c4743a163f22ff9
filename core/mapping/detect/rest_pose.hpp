#pragma once

#include "core/mapping/detect/reading.hpp"

namespace rigwright::detect {

struct Rest {
    RestChoice choice;
    Reading reading;
};

/// The pose that the user chose, or else the one in which the body reads best: as bound, as saved, by its joints'
/// orientations, or, for a rig that only stands when it moves, at a moment of a clip.
[[nodiscard]] Rest findRest(const Evidence& evidence);

} // namespace rigwright::detect
