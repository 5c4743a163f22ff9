#pragma once

#include "core/character/character.hpp"
#include "render/overlay.hpp"

namespace rigwright {

enum class MeshDisplay { Solid, SeeThrough, Wireframe, Hidden };
template <>
inline constexpr auto enumNames<MeshDisplay> = words("solid", "seeThrough", "wireframe", "hidden");

struct Backdrop {
    QColor top;
    QColor bottom;
    QColor ground;
    QColor ink; ///< Grid lines and wireframes.
};

/// One frame's worth of what to draw, in character space.
struct Scene {
    const Character& character;
    const ModelPose& pose;
    /// For each mesh, a weight for each blend shape. A mesh with none listed takes its defaults.
    std::span<const std::vector<float>> blendShapeWeights;
    Backdrop backdrop;
    MeshDisplay meshDisplay = MeshDisplay::Solid;
    bool showGround = true;
    double size = 1;                ///< Of the character in metres, which sets the ground's extent and grid.
    std::vector<bool> hiddenMeshes; ///< By mesh; those past its end show.
    Overlay inScene;                ///< The skin may hide these.
    Overlay onTop;                  ///< These show through the skin.
    Overlay handles;                ///< Nothing hides these.
};

} // namespace rigwright
