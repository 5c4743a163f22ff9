#pragma once

#include "render/scene.hpp"

#include <QSurfaceFormat>

namespace rigwright {

class Camera;

/// OpenGL 3.3 core, with multisampling, depth and stencil.
[[nodiscard]] QSurfaceFormat sceneSurfaceFormat();
/// Whether this machine can make a context of that format.
[[nodiscard]] bool canRenderScenes();

/// Draws scenes into the current context's framebuffer. That context must be current when it is made and destroyed.
class SceneRenderer {
public:
    SceneRenderer();
    ~SceneRenderer();
    SceneRenderer(const SceneRenderer&) = delete;
    SceneRenderer& operator=(const SceneRenderer&) = delete;

    /// The driver's complaint if the shaders did not build, in which case `draw` does nothing.
    [[nodiscard]] const std::optional<QString>& fault() const { return m_fault; }
    void draw(const Scene& scene, const Camera& camera);

private:
    struct Passes;

    void drawBackdrop(const Scene& scene);
    void drawGround(const Scene& scene, const Camera& camera);

    std::unique_ptr<Passes> m_passes;
    std::optional<QString> m_fault;
};

} // namespace rigwright
