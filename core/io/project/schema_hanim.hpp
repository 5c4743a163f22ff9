#pragma once

#include "core/io/hanim/hanim_settings.hpp"
#include "core/io/project/fields.hpp"

/// Part of `schema.hpp`.
namespace rigwright::project {

// clang-format off
// clang-format on

} // namespace rigwright::project
