#pragma once

#include "core/base/paths.hpp"
#include "core/formats/common/files.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/mapped_figure.hpp"
#include "tests/support/project_paths.hpp"
#include "tests/support/scratch_folder.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <sys/wait.h>

#include <cstdlib>

namespace rigwright::test {

struct Run {
    int exitCode = 0;
    std::string out;
    std::string errors;

    nlohmann::json json() const { return nlohmann::json::parse(out); }
};

/// The program as a process, in the folder.
inline Run run(const ScratchFolder& folder, std::string_view arguments)
{
    const std::string command = fmt::format("cd '{}' && '{}' {} >.out 2>.errors", toUtf8(folder.path()),
                                            toUtf8(programFolder / "rigwright-cli"), arguments);
    const int status = std::system(command.c_str()); // NOLINT(bugprone-command-processor): as a user's shell runs it.
    REQUIRE(WIFEXITED(status));
    return {WEXITSTATUS(status), valueOf(readFile(folder / ".out")), valueOf(readFile(folder / ".errors"))};
}

} // namespace rigwright::test
