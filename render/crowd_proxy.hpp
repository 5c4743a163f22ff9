#pragma once

#include "core/character/character.hpp"

namespace rigwright {

class BodyFit;

/// The display shapes of a whole character as one mesh, which is drawn once for each member of a crowd.
struct CrowdProxy {
    struct Vertex {
        Vec3f fromJoint; ///< At rest, along the character's axes.
        Vec3f normal;    ///< Zero for a shadow.
        Colour colour;   ///< Alpha is its share against the member's own colour; of a shadow, its opacity.
        float slot = 0;  ///< Its place in `bones`.
    };

    std::vector<BoneIndex> bones;
    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> indices;
};

enum class ProxyDetail { Near, Middle, Far };

/// With `share` as its alpha.
[[nodiscard]] Colour linearColour(std::uint32_t rgb, double share = 1);

/// The further, the fewer sides a shape has, and the more of the small ones are left out. `size` is the character's.
[[nodiscard]] CrowdProxy makeCrowdProxy(const Character& character, const BodyFit& fit, double size,
                                        ProxyDetail detail);

/// A soft, level blot the size of this box's floor, on one slot that stands for no bone.
[[nodiscard]] CrowdProxy makeShadowProxy(const Bounds& box);

} // namespace rigwright
