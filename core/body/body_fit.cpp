#include "core/body/body_fit.hpp"

#include "core/body/default_physics.hpp"
#include "core/body/shape_fit.hpp"

#include <cmath>

namespace rigwright {
namespace {

/// Without the test pose, which changes with every move of a drag.
Mapping bodyPlanOf(Mapping mapping)
{
    for (MappingNode& node : mapping.nodes) {
        node.posing = {};
        node.position = {};
    }
    return mapping;
}

} // namespace

BodyFit::BodyFit(const Character& character)
    : m_fitted(character),
      m_frames(jointFrames(character)),
      m_physics(rigwright::defaultPhysics(character)),
      m_display(defaultDisplayShapes(character))
{
}

bool BodyFit::suits(const Character& character) const
{
    return m_fitted.skeleton == character.skeleton && m_fitted.meshes == character.meshes &&
           m_fitted.space == character.space && m_fitted.options == character.options &&
           m_fitted.body.kilograms == character.body.kilograms &&
           bodyPlanOf(m_fitted.mapping) == bodyPlanOf(character.mapping);
}

const BonePhysics& BodyFit::physics(const Character& character, BoneIndex bone) const
{
    const auto& own = character.boneSettings[bone].physics;
    return own ? *own : m_physics[bone];
}

const DisplayShape& BodyFit::display(const Character& character, BoneIndex bone) const
{
    const auto& own = character.boneSettings[bone].display;
    return own ? *own : m_display[bone];
}

BonePhysics& BodyFit::ownPhysics(Character& character, BoneIndex bone) const
{
    auto& own = character.boneSettings[bone].physics;
    return own ? *own : own.emplace(m_physics[bone]);
}

DisplayShape& BodyFit::ownDisplay(Character& character, BoneIndex bone) const
{
    auto& own = character.boneSettings[bone].display;
    return own ? *own : own.emplace(m_display[bone]);
}

std::uint32_t displayRgb(const BodySettings& body, const DisplayShape& shape)
{
    std::uint32_t blend = 0;
    for (const unsigned shift : {0U, 8U, 16U}) {
        const auto channel = [&](std::uint32_t rgb) { return static_cast<double>(rgb >> shift & 0xFFU); };
        const double mixed =
            std::lerp(channel(body.entityRgb), channel(shape.rgb.value_or(body.entityRgb)), body.displayColourWeight);
        blend |= static_cast<std::uint32_t>(std::lround(mixed)) << shift;
    }
    return blend;
}

} // namespace rigwright
