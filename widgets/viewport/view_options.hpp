#pragma once

#include "render/scene.hpp"

namespace rigwright {

/// What the viewport draws. It is the user's taste and not the character's, so it lives in the settings.
struct ViewOptions {
    MeshDisplay mesh = MeshDisplay::SeeThrough;
    bool skeletonShapes = false; ///< The display shapes, in place of the mesh and the bones.
    bool bones = true;
    bool ikPlanes = true;
    bool axes = true;
    bool ground = true;
};

} // namespace rigwright
