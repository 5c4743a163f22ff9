#pragma once

#include "core/character/character.hpp"
#include "render/overlay.hpp"

#include <functional>

namespace rigwright {

class SceneCanvas;

enum class MeshDisplay { Solid, SeeThrough, Wireframe, Hidden };
template <>
inline constexpr auto enumNames<MeshDisplay> = words("solid", "seeThrough", "wireframe", "hidden");

struct Backdrop {
    QColor top;
    QColor bottom;
    QColor ground;
    QColor ink; ///< Grid lines and wireframes.
};

/// A posed character's meshes. Any number may share one character, whose vertices are then uploaded once.
struct SceneFigure {
    const Character& character;
    ModelPose pose; ///< In its own character space.
    Affine sceneFromCharacter = Affine::Identity();
    std::span<const std::vector<float>> blendShapeWeights; ///< As the scene's.
    std::vector<bool> hiddenMeshes;
    std::span<const std::vector<Colour>> paint;
    Colour tint; ///< Multiplies every material.
    MeshDisplay display = MeshDisplay::Solid;
    bool castsShadow = true;
};

/// Draws with OpenGL of its own, after the ground and before the meshes. Depth testing and blending are on, and must be
/// left so.
using SceneLayer = std::function<void(SceneCanvas&)>;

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
    /// For each mesh, a colour for each vertex, to show in place of its material. A mesh with none keeps its material.
    std::span<const std::vector<Colour>> paint;
    std::vector<SceneFigure> figures; ///< Beside the character.
    std::vector<SceneLayer> layers;
};

} // namespace rigwright
