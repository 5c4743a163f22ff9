#pragma once

#include "app/cli/jobs.hpp"
#include "core/base/progress.hpp"
#include "core/body/drop_test.hpp"

namespace rigwright::cli {

/// What one job found and did.
struct Outcome {
    std::optional<Character> character; ///< Unset if the file did not open.
    ModelPose pose;                     ///< The one to list, in character space.
    Diagnostics diagnostics;            ///< Each names its file. An error among them fails the job.
    std::optional<DropReport> drop;
    bool written = false;
};

/// Safe to call from several threads, for different jobs.
[[nodiscard]] Outcome runJob(const Request& request, const Job& job, const Progress& progress);

} // namespace rigwright::cli
