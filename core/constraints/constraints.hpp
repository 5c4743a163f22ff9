#pragma once

namespace rigwright {

/// A character's nulls and constraints.
struct Constraints {
    bool operator==(const Constraints&) const = default;
};

} // namespace rigwright
