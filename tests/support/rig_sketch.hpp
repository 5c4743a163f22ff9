#pragma once

#include "core/character/character.hpp"

namespace rigwright::test {

struct SketchedJoint {
    std::string name; ///< Empty for the last of a chain that is only where the bone before it ends.
    Vec3 at;          ///< In character space.
};

/// Half sizes of the skin round a bone, in metres. A zero width gives no skin.
struct Girth {
    double width = 0.04;
    std::optional<double> thickness; ///< Vertically, for a membrane; unset for a round limb.
};
inline constexpr Girth bare{0};

/// Builds a rig, or adds to one, from joint positions. Its skin is a cloud of vertices with no triangles.
class RigSketch {
public:
    /// An empty character in metres, with +Y up and +Z front.
    RigSketch();
    /// What is added has skin only if the character has.
    explicit RigSketch(Character character);

    /// Each joint hangs from the one before, and the first from `parent`, or from nothing if that is empty.
    RigSketch& chain(std::string_view parent, const std::vector<SketchedJoint>& joints, const Girth& girth = {});
    /// The chain with "_l" after its names, and its mirror image with "_r". The parent takes the suffix if it has one.
    RigSketch& pair(std::string_view parent, const std::vector<SketchedJoint>& joints, const Girth& girth = {});

    [[nodiscard]] const Character& character() const { return m_character; }

private:
    void addSkin(BoneIndex bone, const Vec3& from, const Vec3& to, const Girth& girth);

    Character m_character;
    ModelPose m_rest; ///< In character space.
    bool m_skinned = true;
};

/// `count` evenly spaced joints from `from`, named "name1" upwards, and an end at `to`.
[[nodiscard]] std::vector<SketchedJoint> strand(std::string_view name, const Vec3& from, const Vec3& to, int count);

} // namespace rigwright::test
