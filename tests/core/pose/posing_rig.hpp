#pragma once

#include "core/pose/poser.hpp"

namespace rigwright::test {

struct JointAt {
    std::string name;
    std::string parent; ///< Empty for the root.
    Vec3 position;
};

/// How a rig's numbers hide where its joints are.
enum class Disguise {
    None,
    Turned,   ///< Random bone axes in a Z-up source in centimetres, under a root that turns and scales evenly.
    Mirrored, ///< The same, with a mirror in the root.
    Sheared,  ///< The same, with an uneven scale too.
};

/// A character that is built from positions in character space, mapped by hand, and posed as the editor would.
class PosingRig {
public:
    explicit PosingRig(const std::vector<JointAt>& joints, Disguise disguise = Disguise::None);

    NodeId map(NodeType type, LimbKind kind, std::string_view first, std::string_view last,
               std::optional<NodeId> parent = {});

    [[nodiscard]] BoneIndex bone(std::string_view name) const { return findBone(character.skeleton, name).value(); }
    [[nodiscard]] Posed posed(const PoseRequest& request = {}) const { return Poser(character).pose(request); }
    [[nodiscard]] IkHandle handle(NodeId node) const { return *posed().handleOf(node); }
    [[nodiscard]] Affine matrix(std::string_view name) const { return posed().bones[bone(name)]; }
    [[nodiscard]] Vec3 at(std::string_view name) const { return matrix(name).translation(); }
    [[nodiscard]] Vec3 restAt(std::string_view name) const
    {
        return restInCharacter(character)[bone(name)].translation();
    }
    /// What has been done to the bone's axes since rest, in character space.
    [[nodiscard]] Mat3 change(std::string_view name, const PoseRequest& request = {}) const;
    /// Of a bone that has only turned about `axis`.
    [[nodiscard]] double degreesAbout(const Vec3& axis, std::string_view name, const PoseRequest& request = {}) const;

    void move(NodeId node, const Vec3& position);
    void turn(std::string_view name, const Vec3& axis, double degrees);

    Character character;
};

/// A tenth of a millimetre.
[[nodiscard]] bool isNear(const Vec3& a, const Vec3& b, double tolerance = 1e-4);

} // namespace rigwright::test
