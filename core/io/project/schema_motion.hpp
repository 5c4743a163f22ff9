#pragma once

#include "core/io/project/fields.hpp"
#include "core/motion/repertoire.hpp"

/// Part of `schema.hpp`.
namespace rigwright::project {

// clang-format off
// clang-format on

} // namespace rigwright::project
