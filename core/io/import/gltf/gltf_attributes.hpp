#pragma once

#include "core/io/import/gltf/gltf_document.hpp"
#include "core/io/import/prepared_scene.hpp"

namespace rigwright::gltf_reader {

/// The numbers in the nodes' extras, which is where custom properties go, and the blind data that we write.
void readAttributes(const Json& document, PreparedScene& scene);

/// The curves of blind data in one animation's extras.
[[nodiscard]] std::vector<AttributeTrack> readAttributeTracks(const Json& animation);

} // namespace rigwright::gltf_reader
