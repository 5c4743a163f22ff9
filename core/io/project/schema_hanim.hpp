#pragma once

#include "core/io/hanim/hanim_settings.hpp"
#include "core/io/project/fields.hpp"

/// Part of `schema.hpp`.
namespace rigwright::project {

// clang-format off
template <> inline constexpr auto schema<JointNaming> = std::tuple(
    required("bone", &JointNaming::bone),
    field("joint", &JointNaming::joint));
template <> inline constexpr bool onOneLine<JointNaming> = true;
template <> inline constexpr auto schema<HanimSettings> = std::tuple(
    field("version", &HanimSettings::version),
    field("level", &HanimSettings::level),
    field("motion", &HanimSettings::motion),
    sparse("keyErrorMillimetres", &HanimSettings::keyErrorMillimetres),
    sparse("names", &HanimSettings::names));
// clang-format on

} // namespace rigwright::project
