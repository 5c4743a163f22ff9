#pragma once

namespace rigwright {
struct Character;
}

namespace rigwright::detect {

/// The height of the ground along the character's up axis, in the source's units: the bottom of the skin on the feet,
/// or their lowest joint or end where they have none. A character without legs rests on the whole of its body.
[[nodiscard]] double findGround(const Character& character);

/// Motion capture often rests with its hips at the origin, and walks on a floor a leg's length higher. This moves the
/// rest pose of such a skeleton on to its first clip's floor, so that one ground serves both. A skinned one stays put.
void standOnClipFloor(Character& character);

} // namespace rigwright::detect
