#pragma once

#include "core/constraints/constraints.hpp"
#include "core/io/project/fields.hpp"

/// Part of `schema.hpp`.
namespace rigwright::project {

// clang-format off
// clang-format on

} // namespace rigwright::project
