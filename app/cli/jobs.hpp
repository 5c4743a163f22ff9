#pragma once

#include "app/cli/request.hpp"
#include "core/base/diagnostic.hpp"
#include "core/batch/batch_files.hpp"

namespace rigwright::cli {

using Job = FileJob;

/// Those that `retarget` writes.
[[nodiscard]] std::vector<std::string_view> motionExtensions();

/// The plan of a batch, or of the one file that `-o` names. The error is a mistake of usage.
[[nodiscard]] Result<BatchPlan> planJobs(const Request& request);

} // namespace rigwright::cli
