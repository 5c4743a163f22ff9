#pragma once

#include "core/mapping/detect/degree.hpp"
#include "core/mapping/detect/girdles.hpp"

namespace rigwright::detect {

/// Unit and square to each other, in the source's space.
struct Axes {
    Vec3 up = Vec3::UnitY();
    Vec3 front = Vec3::UnitZ();

    [[nodiscard]] Vec3 left() const { return up.cross(front); }
};

/// How a girdle is held. Its points are the mean of its members', with x their distance from the midline.
struct Stance {
    const Girdle* girdle = nullptr;
    Vec3 base = Vec3::Zero(); ///< The hip or shoulder.
    Vec3 tip = Vec3::Zero();
    double low = 0;     ///< The height of its lowest point.
    double descent = 0; ///< From its highest point down to its tip, as a share of its length.
    double spread = 0;  ///< From its base out to its widest point, as a share of its length.

    [[nodiscard]] double length() const { return girdle->length; }
    /// From its base to its tip, as a share of its length.
    [[nodiscard]] Vec3 reach() const { return (tip - base) / std::max(length(), negligible); }
    /// The base as seen from the side.
    [[nodiscard]] Vec3 station() const { return {0, base.y(), base.z()}; }
};

/// A figure as it looks if these are its axes: x is to the left of its mirror plane, y up and z to the front.
struct View {
    View(const Figure& subject, const Symmetry& mirror, std::span<const Girdle> girdles, Axes guess);

    [[nodiscard]] Vec3 place(const Vec3& pointInFigure) const { return viewFromFigure * pointInFigure; }
    [[nodiscard]] Vec3 at(BoneIndex bone) const { return place(figure[bone].at); }
    /// A leaf's end, or else the joint.
    [[nodiscard]] Vec3 endOf(BoneIndex bone) const { return place(figure[bone].end.value_or(figure[bone].at)); }

    const Figure& figure;
    const Symmetry& symmetry;
    Axes axes;
    Affine viewFromFigure = Affine::Identity();
    std::vector<Stance> stances; ///< Of the girdles that are not loose, the longest first.
    Bounds trunk;                ///< Round the midline joints, less roots and controls as far as they can be told.
    Vec3 crown = Vec3::Zero();   ///< The highest of them.
};

/// A girdle that has been taken for limbs.
struct Verdict {
    Stance stance;
    LimbKind kind = LimbKind::Other;
    double confidence = 0;
    std::string_view reason;
};

/// How steeply `to` stands above `from`, from 0 (30 degrees or less) to 1 (60 or more), as seen from the side.
[[nodiscard]] double steepness(const Vec3& from, const Vec3& to);

} // namespace rigwright::detect
