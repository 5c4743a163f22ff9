#pragma once

namespace rigwright {

/// The clips that the user has brought in, edited or made, and the behaviours named after them.
struct Repertoire {
    bool operator==(const Repertoire&) const = default;
};

} // namespace rigwright
