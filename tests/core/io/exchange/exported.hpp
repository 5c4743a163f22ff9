#pragma once

#include "core/formats/common/opened.hpp"
#include "core/io/save_character.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/mapped_figure.hpp"
#include "tests/support/scratch_folder.hpp"

namespace rigwright::test {

/// The character as it reads back from a file of this name, with what the export could not hold as its warnings.
/// Fails the test if the reader has anything to repair.
[[nodiscard]] Opened exportedAs(const Character& character, std::string_view name);

/// A file of these bytes, as it is opened but not mapped.
[[nodiscard]] Character characterFrom(std::string_view name, std::string_view bytes);

/// `mappedFigure` with a clip of a second, "Flail", that turns every bone at random and carries the root off.
[[nodiscard]] Character flailingFigure(unsigned seed);

/// The sample human, mapped, in a Z-up source in decimetres, with a smile that its first clip keys.
[[nodiscard]] Character smilingHuman();

/// At a moment of the first clip, or at rest, in character space.
[[nodiscard]] ModelPose posedAt(const Character& character, std::optional<double> seconds);

/// How far a joint of `written` is from the one of its name in `read`, at most, in metres.
[[nodiscard]] double jointError(const Character& written, const Character& read, std::optional<double> seconds);

/// How far a skinned and shaped vertex of either is from the nearest of the other's, at most, in metres.
[[nodiscard]] double skinError(const Character& written, const Character& read, std::optional<double> seconds);

} // namespace rigwright::test
