#pragma once

#include "app/cli/request.hpp"

namespace rigwright::cli {

/// Runs `retarget` or `crowd`, each of which takes one motion and one character, and prints its report.
[[nodiscard]] ExitCode runMotionCommand(const Request& request);

} // namespace rigwright::cli
