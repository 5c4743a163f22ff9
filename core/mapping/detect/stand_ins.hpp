#pragma once

#include "core/mapping/detect/girdles.hpp"

namespace rigwright::detect {

/// Removes the girdles that only repeat another, joint for joint, as the chains of a control rig do.
void dropShadows(const Figure& figure, std::vector<Girdle>& girdles);

/// Marks the feet and IK targets that stand at the end of a longer girdle, and tells that one where it ends.
void markLoose(const Figure& figure, std::vector<Girdle>& girdles);

} // namespace rigwright::detect
