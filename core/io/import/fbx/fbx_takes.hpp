#pragma once

#include "core/io/import/fbx/fbx_objects.hpp"
#include "core/io/import/prepared_scene.hpp"

namespace rigwright::fbx {

using ModelNumbers = std::unordered_map<const Object*, NodeNumber>;

/// A clip for each take, at the file's own times, with its layers blended and its pivots and tangents baked in.
/// Throws `Malformed`.
[[nodiscard]] std::vector<SourceClip> readTakes(const Record& root, const Objects& objects, const ModelNumbers& models);

/// The models whose geometry a blend shape channel deforms.
[[nodiscard]] std::vector<NodeNumber> modelsDeformedBy(const Object& channel, const ModelNumbers& models);

} // namespace rigwright::fbx
