#pragma once

#include "app/cli/commands.hpp"

namespace rigwright::cli {

/// One JSON object on one line, also for a job that failed.
[[nodiscard]] std::string jsonReport(Command command, const Job& job, const Outcome& outcome);

/// Whole lines for people to read. Errors and warnings are not among them.
[[nodiscard]] std::string textReport(Command command, const Job& job, const Outcome& outcome);

} // namespace rigwright::cli
