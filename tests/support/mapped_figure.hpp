#pragma once

#include "core/base/diagnostic.hpp"
#include "core/character/character.hpp"

namespace rigwright::test {

/// A winged biped with a tail, in metres, mapped by hand so that no test of it depends on detection. Its bones are
/// Root, Hips, Spine, Chest, Neck, Head, Tail1 and Tail2, and with _L and _R: Thigh, Shin, Foot, Toe, Clavicle, Arm,
/// Twist, Forearm, Hand, Thumb, Index, Wing1 and Wing2. Knees and elbows are bent. `seed` picks every bone's axes.
[[nodiscard]] Character mappedFigure(unsigned seed = 0);

/// `mappedFigure` with a value other than the default in every setting that a project holds.
[[nodiscard]] Character editedFigure(unsigned seed = 0);

/// Each must exist.
[[nodiscard]] BoneIndex boneNamed(const Character& character, std::string_view name);
[[nodiscard]] const MappingNode& nodeNamed(const Character& character, std::string_view name);

/// "Arm_L Twist_L Forearm_L Hand_L"
[[nodiscard]] std::string chainNames(const Character& character, const std::optional<Chain>& chain);

/// Every message, a line each.
[[nodiscard]] std::string messagesOf(const Diagnostics& diagnostics);

/// The value; a failure is thrown, for the test runner to show.
template <class T>
T valueOf(Result<T> result)
{
    if (!result)
        throw std::runtime_error(describe(result.error()));
    return std::move(*result);
}

template <class T>
std::string errorOf(const Result<T>& result)
{
    return result ? "no error" : describe(result.error());
}

/// With the first `from` replaced, which must be there.
[[nodiscard]] std::string replacedOnce(std::string text, std::string_view from, std::string_view to);

} // namespace rigwright::test
