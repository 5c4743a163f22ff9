#include "app/cli/arguments.hpp"
#include "app/cli/batch.hpp"
#include "app/cli/motion_commands.hpp"

#include <iostream>

#ifdef _WIN32
#include <windows.h>
#endif

namespace rigwright::cli {
namespace {

ExitCode run(int count, const char* const* arguments)
{
    const auto request = parseArguments(count, arguments);
    if (!request)
        return request.error();
    if (request->command == Command::Pack)
        return runPack(*request);
    if (request->command == Command::Crowd)
        return runCrowd(*request);
    auto plan = planJobs(*request);
    if (!plan) {
        std::cerr << "error: " << describe(plan.error()) << '\n';
        return ExitCode::BadUsage;
    }
    return (request->command == Command::Retarget ? runRetarget : runBatch)(*request, std::move(*plan));
}

} // namespace
} // namespace rigwright::cli

int main(int count, char** arguments)
{
#ifdef _WIN32
    SetConsoleOutputCP(CP_UTF8);
#endif
    try {
        return static_cast<int>(rigwright::cli::run(count, arguments));
    } catch (const std::exception& error) {
        std::cerr << "error: " << error.what() << '\n';
        return static_cast<int>(rigwright::cli::ExitCode::BadInput);
    }
}
