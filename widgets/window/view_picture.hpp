#pragma once

namespace rigwright {

class CharacterPage;

/// Asks where, and writes the 3D view as it is shown to a PNG file.
void saveViewPicture(CharacterPage& page);

} // namespace rigwright
