#pragma once

#include "core/crowd/crowd.hpp"
#include "render/crowd_proxy.hpp"
#include "render/scene.hpp"

namespace rigwright {

class Camera;

/// How many of a crowd's members were in view, by the way that they are drawn.
struct CrowdCounts {
    std::size_t skinned = 0;
    std::size_t asShapes = 0;
};

/// A crowd with all that it takes to draw it. Use it from one thread at a time.
class CrowdScene {
public:
    /// Fits the display shapes and retargets the clips, so it can take a while.
    [[nodiscard]] static Result<CrowdScene> create(std::shared_ptr<const Character> character,
                                                   std::span<const CrowdClip> clips, const Progress& progress);

    [[nodiscard]] const Character& character() const { return *m_character; }
    [[nodiscard]] const Crowd& crowd() const { return m_crowd; }
    /// The diagonal of the resting skeleton's box, in metres.
    [[nodiscard]] double size() const { return m_size; }

    /// Of the resting head, in metres.
    [[nodiscard]] double eyeHeight() const { return m_eyeHeight; }

    [[nodiscard]] Status pose(const CrowdSettings& settings, double seconds);

    /// Adds the hills, and those who are in view as last posed: up to `mostSkinned` of the nearest with their meshes,
    /// and the rest as display shapes. This must outlive the scene.
    CrowdCounts addTo(Scene& scene, const Camera& camera, std::size_t mostSkinned) const;

private:
    CrowdScene(std::shared_ptr<const Character> character, Crowd crowd);

    [[nodiscard]] SceneFigure figureOf(std::size_t member) const;

    std::shared_ptr<const Character> m_character;
    Crowd m_crowd;
    double m_size = 1;
    double m_eyeHeight = 1;
    std::vector<BoneIndex> m_body;
    std::vector<std::vector<float>> m_blendShapeWeights;
    std::array<std::shared_ptr<const CrowdProxy>, 3> m_proxies; ///< By `ProxyDetail`.
    std::shared_ptr<const CrowdProxy> m_shadow;
};

} // namespace rigwright
