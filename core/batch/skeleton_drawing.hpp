#pragma once

#include <string>

namespace rigwright {

struct Character;

/// An `<svg>` element of the resting skeleton from the front, the side and the top. Each bone is a line of the class
/// "left", "right", "centre" or "unmapped", with "doubtful" besides where detection was unsure.
[[nodiscard]] std::string skeletonDrawing(const Character& character);

/// Safe as the text of an HTML or XML element or quoted attribute.
[[nodiscard]] std::string asMarkupText(std::string_view text);

} // namespace rigwright
