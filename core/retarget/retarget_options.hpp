#pragma once

#include "core/base/enum_names.hpp"

#include <string>
#include <vector>

namespace rigwright {

enum class RetargetMethod {
    BodyPlan,       ///< Through the mapping, with IK. It works between any two characters.
    ShareRotations, ///< Bone for bone, with no IK, pairing or foot locking: see `canShareRotations`.
};
template <>
inline constexpr auto enumNames<RetargetMethod> = words("bodyPlan", "shareRotations");

/// What becomes of the way across the ground. The pelvis keeps its bounce and sway in each.
enum class Travel {
    AsSource,
    InPlace,
    RootMotion, ///< A clip that walks on the spot is moved along at the speed of its planted feet.
};
template <>
inline constexpr auto enumNames<Travel> = words("asSource", "inPlace", "rootMotion");

/// Rolling ground about y = 0, in metres. See `ground.hpp`.
struct Hills {
    double height = 0;      ///< Of the highest top, and the depth of the lowest hollow. 0 is flat.
    double wavelength = 12; ///< Roughly from one top to the next.
    bool operator==(const Hills&) const = default;
};

/// Which of the source's limbs or spines drives one of the target's. Both are names of mapping nodes.
struct LimbPair {
    std::string target;
    std::string source; ///< Empty leaves the target's limb in its rest pose.
    bool operator==(const LimbPair&) const = default;
};

/// In seconds of the source clip.
struct ContactSpan {
    double from = 0;
    double to = 0;
    bool operator==(const ContactSpan&) const = default;
};

/// When one of the source's legs is planted.
struct LegContacts {
    std::string leg; ///< The name of its mapping node.
    std::vector<ContactSpan> spans;
    bool operator==(const LegContacts&) const = default;
};

struct RetargetOptions {
    RetargetMethod method = RetargetMethod::BodyPlan;
    Travel travel = Travel::AsSource;
    bool lockFeet = true;
    bool mirror = false;
    Hills ground;
    std::vector<LimbPair> pairs;       ///< The user's choices. Any other limb is paired by kind, side and place.
    std::vector<LegContacts> contacts; ///< The user's corrections. Those of any other leg are found.
    bool operator==(const RetargetOptions&) const = default;
};

} // namespace rigwright
