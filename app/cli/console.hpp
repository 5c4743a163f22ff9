#pragma once

#include "core/base/diagnostic.hpp"
#include "core/base/progress.hpp"

namespace rigwright::cli {

/// What a finished job has to say. It is all that waits in line, so a batch holds few characters at a time.
struct Printout {
    std::string results;
    std::string messages;
    bool failed = false;
};

[[nodiscard]] std::string messagesOn(const Diagnostics& diagnostics);

/// Runs the jobs on every core, and prints what they say in their order. Returns whether all went well.
[[nodiscard]] bool runInOrder(std::size_t jobs, const std::function<Printout(std::size_t, const Progress&)>& work);

} // namespace rigwright::cli
