#pragma once

#include "core/io/project/fields.hpp"
#include "core/rig/skeleton_edits.hpp"

/// Part of `schema.hpp`.
namespace rigwright::project {

// clang-format off
// clang-format on

} // namespace rigwright::project
