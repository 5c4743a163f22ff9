#pragma once

#include "core/mapping/detect/view.hpp"

namespace rigwright::detect {

/// The girdles that the body stands on, the hindmost first; none for a body that swims, crawls or hovers.
[[nodiscard]] std::vector<Verdict> findLegs(const View& view);

} // namespace rigwright::detect
