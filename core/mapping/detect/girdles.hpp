#pragma once

#include "core/mapping/detect/limb_joints.hpp"
#include "core/mapping/detect/symmetry.hpp"

namespace rigwright::detect {

/// A branch off the midline that may be a limb, or else an ear, a lock of hair or a control.
struct Appendage {
    std::vector<BoneIndex> bones; ///< Its main path.
    std::vector<Vec3> points;
    Plane midline;
    LimbJoints joints;
    std::size_t stem = 0;       ///< The place where it starts in earnest, after any stubs that lead out to it.
    std::optional<Vec3> target; ///< A loose foot or an IK target past its last joint, when nothing else shows its end.
    std::optional<Pin> pin;
};

/// Twin appendages, or one with no twin, and the traits that they have whichever way is up. Each is their mean.
struct Girdle {
    std::vector<Appendage> members;
    std::optional<BoneIndex> socket; ///< The midline joint that it hangs from.
    double match = 0;                ///< How well the twins mirror each other; 0 for one alone.
    double length = 0;               ///< From the stem on.
    double segments = 0;             ///< How many of its bones are of some length.
    double jointed = 0;              ///< `LimbJoints::quality`.
    double straightness = 0;         ///< The distance between its ends over its length.
    double outer = 0;                ///< The share of its length past the wrist or ankle.
    double hand = 0;                 ///< 1 if it ends in several short digits.
    double vane = 0;                 ///< 1 if long feathers or fingers fan out from it.
    double strand = 0;               ///< 1 if it is built like a lock of hair.
    double flatness = 0;             ///< 1 if its skin is a sheet.
    double fleshed = 0;              ///< The share of its length whose own bones carry skin.
    double skin = 0;                 ///< Its share of all the skin, with its branches.
    bool bare = false;
    bool loose = false; ///< A foot or a control that stands at the end of another girdle, and hangs from afar.

    [[nodiscard]] bool alone() const { return members.size() == 1; }
    [[nodiscard]] double named(const Figure& figure, LimbKind kind) const;
    /// The kind that a pin on either member demands.
    [[nodiscard]] std::optional<LimbKind> pinnedKind() const;
};

/// Every candidate for a limb under this symmetry, the longest first. Each pinned limb bone is on a member's path.
[[nodiscard]] std::vector<Girdle> findGirdles(const Figure& figure, const Symmetry& symmetry);

} // namespace rigwright::detect
