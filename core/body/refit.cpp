#include "core/body/refit.hpp"

#include "core/body/body_fit.hpp"
#include "core/body/physics_edits.hpp"
#include "core/body/shapes.hpp"

namespace rigwright {

void refitAutomaticShapes(Character& character)
{
    const BodyFit fit(character);
    for (const BoneIndex bone : character.skeleton.indices()) {
        BoneSettings& settings = character.boneSettings[bone];
        if (settings.physics && settings.physics->autoSize)
            reshape(*settings.physics, withType(fit.defaultPhysics()[bone].shape, settings.physics->shape.type));
        if (settings.display && settings.display->autoCompute)
            settings.display->shape = fit.defaultDisplay()[bone].shape;
    }
}

} // namespace rigwright
