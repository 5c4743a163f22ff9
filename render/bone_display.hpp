#pragma once

#include "core/character/character.hpp"
#include "render/overlay.hpp"

#include <QPointF>

namespace rigwright {

class Camera;

/// The colour of a mapped part, in the viewport, the tree and the node editor alike: blue on the left, red on the
/// right.
[[nodiscard]] QColor colourOf(BoneState state, Side side);
[[nodiscard]] QColor colourOf(const BoneUse& use);
[[nodiscard]] QColor selectionColour();

/// The box round these bones' joints and ends.
[[nodiscard]] Bounds boneBounds(const Skeleton& skeleton, const ModelPose& pose, std::span<const BoneIndex> bones);

/// A posed skeleton as it is drawn and clicked: a ball at each joint, and a shaft from it to each child.
/// Hidden bones are left out.
class BoneDisplay {
public:
    /// `size` is the character's, in metres.
    BoneDisplay(const Character& character, const ModelPose& pose, double size);

    void draw(Overlay& overlay, const PerBone<BoneUse>& uses, std::span<const BoneIndex> highlighted) const;

    /// The bones near a pixel, best first: joints, then shafts. Several joints often share one spot.
    [[nodiscard]] std::vector<BoneIndex> bonesAt(const Camera& camera, QPointF pixel) const;

private:
    struct Shaft {
        BoneIndex bone;
        std::optional<BoneIndex> child;
        Vec3 end;
        /// Unset between imported bones. An added bone's own length is solid, and a link to or from it is a line.
        std::optional<bool> solid;
    };

    const Skeleton& m_skeleton;
    const ModelPose& m_pose;
    double m_size;
    std::vector<BoneIndex> m_bones;
    std::vector<Shaft> m_shafts;
};

} // namespace rigwright
