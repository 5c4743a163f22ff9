#pragma once

#include "app/cli/jobs.hpp"

namespace rigwright::cli {

[[nodiscard]] ExitCode runRetarget(const Request& request, BatchPlan plan);
[[nodiscard]] ExitCode runPack(const Request& request);
[[nodiscard]] ExitCode runCrowd(const Request& request);

} // namespace rigwright::cli
