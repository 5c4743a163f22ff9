#pragma once

#include <map>
#include <memory>
#include <typeindex>

namespace rigwright {

class Camera;
struct Scene;

/// What a `SceneLayer` draws with. It lasts for one frame.
class SceneCanvas {
public:
    using Passes = std::map<std::type_index, std::shared_ptr<void>>;

    SceneCanvas(const Scene& scene, const Camera& camera, Passes& passes)
        : m_scene(scene), m_camera(camera), m_passes(passes)
    {
    }

    [[nodiscard]] const Scene& scene() const { return m_scene; }
    [[nodiscard]] const Camera& camera() const { return m_camera; }

    /// The renderer's one `Pass`, made on first use. It is made and destroyed with the context current, so it is where
    /// a layer keeps its programs and buffers.
    template <class Pass>
    [[nodiscard]] Pass& pass()
    {
        std::shared_ptr<void>& kept = m_passes[typeid(Pass)];
        if (!kept)
            kept = std::make_shared<Pass>();
        return *static_cast<Pass*>(kept.get());
    }

private:
    const Scene& m_scene;
    const Camera& m_camera;
    Passes& m_passes;
};

} // namespace rigwright
