#pragma once

#include "core/base/diagnostic.hpp"
#include "core/character/character.hpp"
#include "core/sketch/sketch.hpp"

/// The character that a sketch makes.
namespace rigwright {

/// Mapped and skinned, in character space, and holding the sketch. With no spine it is a lone pelvis.
[[nodiscard]] Character makeFigure(Sketch sketch);

/// Whether the character's sketch stands in for a source file. Any other character's sketch is only there to fit it to.
[[nodiscard]] bool isSketched(const Character& character);

/// Gives a sketched character the skeleton, mapping and skin that its sketch now makes. Settings stay with the bones
/// and nodes that keep their names; there is a warning for each that is lost.
Diagnostics rebuildFigure(Character& character);

} // namespace rigwright
