#pragma once

namespace rigwright {

/// The drawing that a character was made from, or is fitted to.
struct Sketch {
    bool operator==(const Sketch&) const = default;
};

} // namespace rigwright
