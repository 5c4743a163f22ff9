#pragma once

#include "core/base/diagnostic.hpp"
#include "core/character/character.hpp"
#include "core/sketch/figure_match.hpp"

/// What becomes of the user's work on a sketched character's mapping when the sketch is edited.
namespace rigwright::sketch {

struct CarriedMapping {
    /// The new figure's nodes, with the ids, names, posing and planes that the user's had.
    Mapping made;
    /// The nodes that are no business of the sketch's, and the roll bones. These still refer to the old skeleton.
    Mapping own;
    Diagnostics losses;
};

/// `untouched` is what the former sketch made, so whatever `character` has besides is the user's work.
[[nodiscard]] CarriedMapping carryMapWork(const Character& character, const Character& untouched, Mapping fresh,
                                          const Renaming& nodeNames);

/// Joins the two parts, once `own` refers to the new skeleton. A link to a node that is gone is dropped.
[[nodiscard]] Mapping joinMappings(Mapping made, const Mapping& own);

} // namespace rigwright::sketch
