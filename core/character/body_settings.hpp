#pragma once

#include "core/character/physics.hpp"

#include <optional>
#include <string>
#include <vector>

namespace rigwright {

/// What stands for a bone where a crowd is drawn without its skin.
struct DisplayShape {
    bool enabled = true;
    bool autoCompute = true; ///< Whether the shape is as it was fitted.
    BoneShape shape;
    std::optional<std::uint32_t> rgb; ///< Unset, the bone takes the entity's colour.
    bool operator==(const DisplayShape&) const = default;
};

/// In metres, along the axes of character space.
struct PerceptionBox {
    Vec3 extents = Vec3::Zero(); ///< Whole sizes, not halves.
    Vec3 offset = Vec3::Zero();  ///< Of its centre from the root bone.
    bool operator==(const PerceptionBox&) const = default;
};

/// The space that the others in a crowd take the character to fill.
struct Perception {
    std::optional<PerceptionBox> box; ///< Unset, it is computed from the bones.
    std::string mesh;                 ///< Stands in for the box, unless empty.
    std::uint32_t maxVoxelsPerAxis = 8;
    bool operator==(const Perception&) const = default;
};

struct NamedValue {
    std::string name;
    double value = 0;
    bool operator==(const NamedValue&) const = default;
};

/// The blend shapes of one mesh.
struct BlendShapeGroup {
    std::string mesh;
    std::vector<NamedValue> weights; ///< A shape that is not among them has the weight that the source gives it.
    bool operator==(const BlendShapeGroup&) const = default;
};

enum class VariantMode { WearAll, PickOne };
template <>
inline constexpr auto enumNames<VariantMode> = words("wearAll", "pickOne");

/// A mesh, or another group such as a whole outfit.
struct Variant {
    std::string name;
    bool isGroup = false;
    double weight = 1; ///< Its chance against the others', where one is picked.
    bool operator==(const Variant&) const = default;
};

struct VariantGroup {
    std::string name; ///< Unique among the groups.
    VariantMode mode = VariantMode::PickOne;
    std::vector<Variant> members;
    bool operator==(const VariantGroup&) const = default;
};

/// What the user sets for the body as a whole. Meshes and attributes go by name, so it outlives a missing source.
struct BodySettings {
    std::uint32_t entityRgb = 0xc9a66b;
    double displayColourWeight = 1; ///< The share of a bone's own colour; the rest is the entity's.
    Perception perception;
    std::optional<std::vector<BlendShapeGroup>> blendShapeGroups; ///< Unset, all that the source has.
    std::vector<std::string> blindData;                           ///< Each is "node.attribute".
    std::vector<VariantGroup> variants; ///< A mesh or group that is in no group is always worn.
    std::optional<double> kilograms;    ///< Shared among the default bodies. Unset, their volume decides.
    bool operator==(const BodySettings&) const = default;
};

} // namespace rigwright
