#pragma once

#include "core/sketch/polyline.hpp"

/// What the strokes of a sketch stand for: the user's choices, and guesses for the rest.
namespace rigwright::sketch {

struct SpineReading {
    StrokeId stroke{};
    Polyline points; ///< From the pelvis to the head, without tremor.
    Polyline depth;  ///< In the same direction.
    Stance stance = Stance::Upright;
    bool level = false;  ///< Neither end is clearly the lower, so the user may flip it.
    double hipPlace = 0; ///< The share of it at which the trunk starts. What comes before is a tail.

    [[nodiscard]] double length() const { return (points.back() - points.front()).norm(); }
    /// Of the straight line from the pelvis to the head; unit length.
    [[nodiscard]] Vec2 axis() const { return (points.back() - points.front()) / length(); }
    /// X is the distance to the right of that line, and Y the distance along it.
    [[nodiscard]] Vec2 toSpine(const Vec2& onSheet) const;
    [[nodiscard]] Vec2 mirrored(const Vec2& onSheet) const;
    /// 1 if the head is to the right of the pelvis, and otherwise -1.
    [[nodiscard]] double facing() const { return axis().x() < 0 ? -1 : 1; }
};

struct LimbReading {
    StrokeId stroke{};
    Polyline points; ///< From the trunk outward.
    Polyline depth;
    double place = 0; ///< The share of the spine at which it starts.
    LimbKind kind = LimbKind::Other;
    Side side = Side::Centre;     ///< A pair in profile is `Left`.
    std::optional<StrokeId> twin; ///< The stroke of the other side.

    /// Whether it also stands for the limb of the other side.
    [[nodiscard]] bool isMirrored() const { return side != Side::Centre && !twin; }
};

struct OutlineReading {
    StrokeId stroke{};
    FlatBone part = FlatBone::RibCage;
    Vec2 centre;
    double place = 0; ///< Of its centre: 0 at the pelvis and 1 at the spine's end, or beyond those.
    double halfLength = 0;
    double halfAcross = 0;
    std::optional<double> halfDepth;
};

enum class Unused {
    NoSpine,
    TooShort,
    TooFar,   ///< It comes nowhere near the body.
    Repeated, ///< A larger outline gives that flat bone.
};

struct UnusedStroke {
    StrokeId stroke{};
    Unused why = Unused::NoSpine;
};

struct Reading {
    std::optional<SpineReading> spine;
    std::vector<LimbReading> limbs;
    std::vector<OutlineReading> outlines;
    std::vector<UnusedStroke> unused;

    [[nodiscard]] const LimbReading* limb(StrokeId stroke) const;
    [[nodiscard]] const OutlineReading* outline(StrokeId stroke) const;
    [[nodiscard]] const OutlineReading* outline(FlatBone part) const;
    [[nodiscard]] std::optional<Unused> whyUnused(StrokeId stroke) const;
};

/// The result does not depend on the direction in which any stroke was drawn.
[[nodiscard]] Reading read(const Sketch& sketch);

/// Whether a line has two ends far enough apart to be a spine.
[[nodiscard]] bool canBeSpine(const Polyline& line);

/// For a diagnostic's cause.
[[nodiscard]] std::string explain(Unused why);

} // namespace rigwright::sketch
