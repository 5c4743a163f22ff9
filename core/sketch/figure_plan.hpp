#pragma once

#include "core/sketch/reading.hpp"

/// A sketch lifted into three dimensions. The axes are those of character space, and the units and heights the sheet's.
namespace rigwright::sketch {

struct PlannedBone {
    std::string name;
    std::optional<BoneIndex> parent;
    Vec3 start;
    Vec3 end;
    Vec3 across; ///< Roughly its X axis, about which it bends.
    Vec2 girth;  ///< Half of the flesh's width along `across`, and half of its depth, at the start.
};

struct PlannedLimb {
    std::string name;
    LimbKind kind = LimbKind::Other;
    Side side = Side::Centre;
    std::optional<StrokeId> stroke; ///< Unset for the head that a bare spine is given.
    bool twinOfPrevious = false;
    Vec3 anchor; ///< Where it leaves the spine.
    std::optional<BoneIndex> collarbone;
    std::vector<BoneIndex> bones; ///< Its extension, which ends with the hand, foot or head.
    std::optional<BoneIndex> toes;
    Vec3 normal = Vec3::UnitX(); ///< Of its IK plane.

    [[nodiscard]] std::string toeNodeName() const;
};

struct FigurePlan {
    Stance stance = Stance::Upright;
    PerBone<PlannedBone> bones;
    std::vector<BoneIndex> trunk; ///< The pelvis, and then the spine.
    Vec2 girthAtNeck;
    std::vector<PlannedLimb> limbs; ///< Those of one kind run from the head back, left before right.
    double ground = 0;

    /// Round the bones and down to the ground.
    [[nodiscard]] Bounds bounds() const;
};

enum class Posture {
    AtRest,  ///< Stood upright on level feet, with knees that point forward.
    AsDrawn, ///< Leaning and bending as the strokes do.
};

/// The reading must have a spine.
[[nodiscard]] FigurePlan planFigure(const Reading& reading, Posture posture = Posture::AtRest);

} // namespace rigwright::sketch
