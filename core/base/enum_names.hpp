#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string_view>

namespace rigwright {

/// The words that stand for an enum's values in files, flags and JSON, in the order of the values.
/// Specialise it beside the enum. Users' files hold these words, so they never change.
template <class Enum>
inline constexpr std::array<std::string_view, 0> enumNames{};

template <class... Words>
constexpr std::array<std::string_view, sizeof...(Words)> words(Words... each)
{
    return {each...};
}

template <class Enum>
[[nodiscard]] constexpr std::string_view nameOf(Enum value)
{
    static_assert(!enumNames<Enum>.empty(), "specialise enumNames for this enum");
    return enumNames<Enum>.at(static_cast<std::size_t>(value));
}

template <class Enum>
[[nodiscard]] constexpr std::optional<Enum> enumFromName(std::string_view name)
{
    for (std::size_t i = 0; i < enumNames<Enum>.size(); ++i)
        if (enumNames<Enum>[i] == name)
            return static_cast<Enum>(i);
    return std::nullopt;
}

template <class Enum>
[[nodiscard]] constexpr auto enumValues()
{
    std::array<Enum, enumNames<Enum>.size()> values{};
    for (std::size_t i = 0; i < values.size(); ++i)
        values[i] = static_cast<Enum>(i);
    return values;
}

} // namespace rigwright
