#pragma once

#include "app/cli/request.hpp"
#include "core/base/diagnostic.hpp"
#include "core/batch/batch_files.hpp"

namespace rigwright::cli {

using Job = FileJob;

/// A job for each file named and for each one found in a folder named, in a fixed order. No two jobs share an
/// output, and none writes over another's input. The error is a mistake of usage.
[[nodiscard]] Result<std::vector<Job>> planJobs(const Request& request);

} // namespace rigwright::cli
