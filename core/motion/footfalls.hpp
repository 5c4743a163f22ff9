#pragma once

#include "core/base/diagnostic.hpp"
#include "core/base/progress.hpp"
#include "core/retarget/retarget_options.hpp"

namespace rigwright {

struct Character;

/// In seconds. `to` is never before `from`.
struct TimeRange {
    double from = 0;
    double to = 0;

    [[nodiscard]] double length() const { return to - from; }
    [[nodiscard]] bool holds(double seconds) const { return seconds >= from && seconds <= to; }
    bool operator==(const TimeRange&) const = default;
};

/// When one leg's foot is on the ground, or another part of the body touches something.
struct Footfalls {
    std::string leg;                ///< The name of its node in the mapping.
    std::vector<TimeRange> planted; ///< In order, and apart.
    std::optional<Touch> touch;     ///< Unset for a foot.

    [[nodiscard]] bool isOfSameContact(const Footfalls& other) const
    {
        return leg == other.leg && touch == other.touch;
    }
    bool operator==(const Footfalls&) const = default;
};

[[nodiscard]] std::vector<Footfalls> footfallsFrom(std::span<const LegContacts> contacts);

/// One for each leg: as the user corrected them, or else as they are found in the clip.
[[nodiscard]] std::vector<Footfalls> footfallsOf(const Character& character, ClipIndex clip,
                                                 const Progress& progress = {});

/// Likewise for all else that can touch in a clip that is retargeted with body contacts, whether or not it does.
[[nodiscard]] std::vector<Footfalls> bodyContactsOf(const Character& character, ClipIndex clip);

/// Stores one contact's times in place of what is found. A retargeted clip then keeps to them.
[[nodiscard]] Status correctFootfalls(Character& character, ClipIndex clip, const Footfalls& footfalls);
[[nodiscard]] bool hasCorrectedFootfalls(const Character& character, ClipIndex clip);
void resetFootfalls(Character& character, ClipIndex clip);

/// `ranges` with `range` added or taken out, in order and apart.
[[nodiscard]] std::vector<TimeRange> withRange(std::vector<TimeRange> ranges, TimeRange range);
[[nodiscard]] std::vector<TimeRange> withoutRange(const std::vector<TimeRange>& ranges, TimeRange range);

} // namespace rigwright
