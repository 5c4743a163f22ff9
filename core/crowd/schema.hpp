#pragma once

#include "core/base/schema.hpp"
#include "core/crowd/crowd_settings.hpp"

/// How a .rigw holds it: see `core/base/schema.hpp`.
namespace rigwright::saved {

// clang-format off
template <> inline constexpr auto schema<CrowdSettings> = std::tuple(
    field("count", &CrowdSettings::count),
    field("seed", &CrowdSettings::seed),
    field("layout", &CrowdSettings::layout),
    field("sizeVariety", &CrowdSettings::sizeVariety),
    field("proportionVariety", &CrowdSettings::proportionVariety),
    field("paceVariety", &CrowdSettings::paceVariety),
    field("gap", &CrowdSettings::gap),
    field("focusDistance", &CrowdSettings::focusDistance),
    field("hilliness", &CrowdSettings::hilliness),
    field("seconds", &CrowdSettings::seconds),
    field("tint", &CrowdSettings::tint));
// clang-format on

} // namespace rigwright::saved
