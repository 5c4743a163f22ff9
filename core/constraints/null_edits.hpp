#pragma once

#include "core/base/diagnostic.hpp"
#include "core/constraints/keys.hpp"

/// The user's edits of nulls. A refused edit changes nothing.
namespace rigwright {

struct Posed;

/// With the character's axes, at a point in character space. A number is added to a name that is taken.
[[nodiscard]] Result<NullId> addNull(Character& character, std::string_view name, const Vec3& position);

/// Its children stay where they are. Constraints on it, and those that cannot do without it, go with it.
[[nodiscard]] Status removeNull(Character& character, NullId id);
[[nodiscard]] Status renameNull(Character& character, NullId id, const std::string& name);
/// It stays where it is at rest, and at each of its keys.
[[nodiscard]] Status reparentNull(Character& character, NullId id, std::optional<NullId> parent);

/// A null as the user reads and types it: in character space, as it is keyed and before any constraint.
struct NullNumbers {
    Vec3 position = Vec3::Zero(); ///< Metres.
    Vec3 degrees = Vec3::Zero();  ///< In the order XYZ. Z, the roll, counts whole turns.
    Vec3 scale = Vec3::Ones();
};
/// The null must exist.
[[nodiscard]] NullNumbers numbersOfNull(const Project& project, NullId id, const KeyTime& time);

// These two set a key if the null has any in the moment's clip.
[[nodiscard]] Status setNullNumbers(Character& character, NullId id, const KeyTime& time, const NullNumbers& numbers);
/// Moves and turns it along the character's axes, and scales it along its own. `posed` shows it before the edit.
[[nodiscard]] Status nudgeNull(Character& character, const Posed& posed, NullId id, const KeyTime& time,
                               const Transform& change);

[[nodiscard]] Status toggleNullKey(Character& character, NullId id, const KeyTime& time);
[[nodiscard]] Status setNullEased(Character& character, NullId id, bool eased);
[[nodiscard]] Status setNullHandles(Character& character, NullId id, const Handles& handles);

} // namespace rigwright
