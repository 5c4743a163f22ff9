#ifdef _WIN32

#include "core/base/paths.hpp"
#include "core/io/import/process/child_process.hpp"

#include <windows.h>

#include <mutex>
#include <utility>

namespace rigwright {
namespace {

HANDLE toHandle(std::intptr_t value)
{
    return reinterpret_cast<HANDLE>(value);
}

} // namespace

Result<std::unique_ptr<ChildProcess>> ChildProcess::start(const std::filesystem::path& program,
                                                          std::span<const std::string> arguments)
{
    // No argument of ours holds a quote or ends in a backslash, so quoting needs no escapes.
    std::wstring line = L'"' + program.wstring() + L'"';
    for (const std::string& argument : arguments)
        line += L" \"" + pathFromUtf8(argument).wstring() + L'"';

    // A child started by another thread must not inherit this pipe, or it would hold it open.
    static std::mutex starting;
    const std::scoped_lock lock(starting);
    HANDLE output = nullptr;
    STARTUPINFOW startup{.cb = sizeof(STARTUPINFOW), .dwFlags = STARTF_USESTDHANDLES};
    PROCESS_INFORMATION process{};
    const bool started = CreatePipe(&output, &startup.hStdOutput, nullptr, 0) &&
                         SetHandleInformation(startup.hStdOutput, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT) &&
                         CreateProcessW(program.c_str(), line.data(), nullptr, nullptr, TRUE, CREATE_NO_WINDOW, nullptr,
                                        nullptr, &startup, &process);
    const auto error = static_cast<int>(GetLastError());
    CloseHandle(startup.hStdOutput);
    if (!started) {
        CloseHandle(output);
        return refusal(std::system_category().message(error));
    }
    CloseHandle(process.hThread);
    return std::unique_ptr<ChildProcess>(
        new ChildProcess(reinterpret_cast<std::intptr_t>(process.hProcess), reinterpret_cast<std::intptr_t>(output)));
}

ChildProcess::~ChildProcess()
{
    if (m_process != 0) {
        TerminateProcess(toHandle(m_process), 1);
        wait();
    }
    CloseHandle(toHandle(m_output));
}

std::size_t ChildProcess::read(std::span<char> buffer) const
{
    DWORD count = 0;
    return ReadFile(toHandle(m_output), buffer.data(), static_cast<DWORD>(buffer.size()), &count, nullptr) ? count : 0;
}

std::optional<int> ChildProcess::wait()
{
    const HANDLE process = toHandle(std::exchange(m_process, 0));
    DWORD code = 0;
    WaitForSingleObject(process, INFINITE);
    GetExitCodeProcess(process, &code);
    CloseHandle(process);
    return code < 256 ? std::optional(static_cast<int>(code)) : std::nullopt;
}

std::filesystem::path programFolder()
{
    std::wstring path(32768, L'\0');
    path.resize(GetModuleFileNameW(nullptr, path.data(), static_cast<DWORD>(path.size())));
    return std::filesystem::path(path).parent_path();
}

} // namespace rigwright

#endif
