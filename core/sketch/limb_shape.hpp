#pragma once

#include "core/sketch/path.hpp"
#include "core/sketch/trunk_shape.hpp"

/// Where the joints of sketched limbs lie in three dimensions.
namespace rigwright::sketch {

/// One limb: a stroke, or the mirror image of one.
struct LimbSource {
    const LimbReading* drawn = nullptr;
    Side side = Side::Centre;
};

/// 1 on the character's left, -1 on its right and 0 in the middle.
[[nodiscard]] double signOf(Side side);

class LimbShaper {
public:
    /// Both must outlive this.
    LimbShaper(const Reading& reading, const TrunkShape& trunk, Posture posture);

    /// The hip or shoulder, the knee or elbow, the ankle or wrist, and the end of the stroke. It is never straight.
    [[nodiscard]] std::array<Vec3, 4> jointed(const LimbSource& limb) const;
    /// Evenly spaced along the stroke.
    [[nodiscard]] Path curved(const LimbSource& limb, std::size_t bones) const;

    struct Head {
        Path joints; ///< Of the neck, and last the head's own.
        Vec3 crown;
        Vec2 girth;
    };
    /// From a stroke, or with none from what is left of the spine. `takesSkull` sizes it by the skull's outline.
    [[nodiscard]] Head head(const std::optional<LimbSource>& limb, bool takesSkull) const;

private:
    /// `depth` is unset where the side view does not give it.
    [[nodiscard]] Vec3 offsetFromRoot(const LimbSource& limb, const Vec2& root, const Vec2& point,
                                      std::optional<double> depth) const;
    [[nodiscard]] Vec3 rootOf(const LimbSource& limb, const Vec2& root) const;
    [[nodiscard]] Vec3 naturalBulge(const LimbReading& limb) const;
    [[nodiscard]] Path neckLine(const std::optional<LimbSource>& limb) const;

    const Reading& m_reading;
    const SpineReading& m_spine;
    const TrunkShape& m_trunk;
    Posture m_posture;
    bool m_upright;
};

} // namespace rigwright::sketch
