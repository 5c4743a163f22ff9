#pragma once

#include "core/base/diagnostic.hpp"
#include "core/character/mesh.hpp"

namespace rigwright {

/// Named after the last part of `link`.
[[nodiscard]] std::shared_ptr<const Texture> makeTexture(std::string_view link, std::span<const std::byte> bytes);

/// The image that `rig` links to, wherever `findLinkedFile` finds it. A refusal has only its cause.
[[nodiscard]] Result<std::shared_ptr<const Texture>> loadLinkedTexture(const std::filesystem::path& rig,
                                                                       std::string_view link);

} // namespace rigwright
