#pragma once

#include "app/cli/request.hpp"

#include <tl/expected.hpp>

namespace rigwright::cli {

/// Where there is nothing to run, it has printed the help, the version or the mistake, and gives the exit code.
[[nodiscard]] tl::expected<Request, ExitCode> parseArguments(int count, const char* const* arguments);

} // namespace rigwright::cli
