#pragma once

namespace rigwright {

struct Character;

/// Fits again each edited shape that still has Auto Size or Auto Compute on, for when the bones or the skin are new.
void refitAutomaticShapes(Character& character);

} // namespace rigwright
