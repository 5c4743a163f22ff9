#pragma once

#include "core/sketch/figure_plan.hpp"

namespace rigwright::sketch {

/// The line and the bulk of a sketched body. Places are shares of the spine's stroke.
class TrunkShape {
public:
    /// The reading must have a spine, and outlive this.
    TrunkShape(const Reading& reading, Posture posture);

    /// A point of the sheet, on the plane that the figure was drawn in.
    [[nodiscard]] Vec3 lift(const Vec2& onSheet) const;
    [[nodiscard]] Vec3 at(double place) const;
    /// Half of the body's width from left to right, and half of its depth.
    [[nodiscard]] Vec2 girthAt(double place) const;
    /// Where the trunk ends. What is left of the stroke is neck and head.
    [[nodiscard]] double neckPlace() const { return m_neckPlace; }
    /// From 0 at the hips to 1 at the neck.
    [[nodiscard]] double shareOfTrunk(double place) const;
    /// The length of a person's trunk that is as stout as this one, which sizes whatever was not drawn.
    [[nodiscard]] double bulk() const { return m_bulk; }
    /// The width and depth that an outline gives.
    [[nodiscard]] Vec2 girthOf(const OutlineReading& outline) const;

private:
    const Reading& m_reading;
    const SpineReading& m_spine;
    bool m_standsUp;
    bool m_straightened;
    double m_neckPlace;
    double m_bulk;
};

} // namespace rigwright::sketch
