#pragma once

#include "render/camera.hpp"
#include "render/crowd_scene.hpp"

#include <QImage>

class QOffscreenSurface;

namespace rigwright {

/// All that one picture of a crowd depends on.
struct CrowdShot {
    std::shared_ptr<CrowdScene> scene;
    CrowdSettings settings;
    double seconds = 0;
    Camera camera;
    double pixelRatio = 1;
    Backdrop backdrop;
    std::size_t mostSkinned = 0;
    bool hurried = false; ///< More will follow at once, so a software renderer leaves edges unsmoothed.
};

struct CrowdPicture {
    QImage image;
    CrowdCounts counts;
    CrowdField field;
    Hills hills;
    double poseSeconds = 0;
    double drawSeconds = 0;
};

/// Poses and draws crowds in an OpenGL context of its own, so that it can work on a thread of its own: however long a
/// picture takes, the window goes on. Make, use and destroy it on that one thread.
class CrowdRenderer {
public:
    /// The surface is made on the window's thread, with `sceneSurfaceFormat`, and must outlive this.
    explicit CrowdRenderer(QOffscreenSurface& surface);
    ~CrowdRenderer();
    CrowdRenderer(const CrowdRenderer&) = delete;
    CrowdRenderer& operator=(const CrowdRenderer&) = delete;

    [[nodiscard]] Result<CrowdPicture> draw(const CrowdShot& shot);

private:
    struct Gl;
    std::unique_ptr<Gl> m_gl;
};

} // namespace rigwright
