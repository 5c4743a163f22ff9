#ifndef _WIN32

#include "core/io/import/process/child_process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <mutex>
#include <utility>

#ifdef __APPLE__
#include <crt_externs.h>
#include <mach-o/dyld.h>
#define environ (*_NSGetEnviron())
#endif

namespace rigwright {

Result<std::unique_ptr<ChildProcess>> ChildProcess::start(const std::filesystem::path& program,
                                                          std::span<const std::string> arguments)
{
    std::vector<std::string> words{program.string()};
    words.insert(words.end(), arguments.begin(), arguments.end());
    std::vector<char*> pointers(words.size() + 1);
    for (std::size_t i = 0; i < words.size(); ++i)
        pointers[i] = words[i].data();

    // A child started by another thread must not inherit this pipe, or it would hold it open. macOS has no pipe2.
    static std::mutex starting;
    const std::scoped_lock lock(starting);
    std::array<int, 2> ends{};
    if (pipe(ends.data()) != 0)
        return refusal(std::generic_category().message(errno));
    for (const int end : ends)
        fcntl(end, F_SETFD, FD_CLOEXEC);

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    pid_t process = 0;
    const int error = posix_spawn(&process, program.c_str(), &actions, nullptr, pointers.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    if (error != 0) {
        close(ends[0]);
        return refusal(std::generic_category().message(error));
    }
    return std::unique_ptr<ChildProcess>(new ChildProcess(process, ends[0]));
}

ChildProcess::~ChildProcess()
{
    if (m_process != 0) {
        kill(static_cast<pid_t>(m_process), SIGKILL);
        wait();
    }
    close(static_cast<int>(m_output));
}

std::size_t ChildProcess::read(std::span<char> buffer) const
{
    while (true) {
        const ssize_t count = ::read(static_cast<int>(m_output), buffer.data(), buffer.size());
        if (count >= 0 || errno != EINTR)
            return count > 0 ? static_cast<std::size_t>(count) : 0;
    }
}

std::optional<int> ChildProcess::wait()
{
    // Where the host ignores SIGCHLD there is no status to collect, and the output alone tells how it went.
    const auto process = static_cast<pid_t>(std::exchange(m_process, 0));
    int status = 0;
    while (process != 0 && waitpid(process, &status, 0) < 0 && errno == EINTR) {
    }
    return WIFEXITED(status) ? std::optional(WEXITSTATUS(status)) : std::nullopt;
}

std::filesystem::path programFolder()
{
    std::error_code ignored;
#ifdef __APPLE__
    std::array<char, 4096> path{};
    auto size = static_cast<std::uint32_t>(path.size());
    _NSGetExecutablePath(path.data(), &size);
    return std::filesystem::canonical(path.data(), ignored).parent_path();
#else
    return std::filesystem::read_symlink("/proc/self/exe", ignored).parent_path();
#endif
}

} // namespace rigwright

#endif
