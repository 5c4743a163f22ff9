// rigwright-importer FILE SECONDS MEGABYTES: reads one rig for `importInIsolation`, and answers on standard output.

#include "app/importer/import_watchdog.hpp"
#include "core/base/paths.hpp"
#include "core/formats/common/files.hpp"
#include "core/formats/import/read_scene.hpp"
#include "core/formats/import/wire.hpp"

#include <cstdio>
#include <cstdlib>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <windows.h>
#endif

namespace rigwright {
namespace {

std::string importAndPack(const std::filesystem::path& file, const Allowance& least)
{
    ImportWatchdog watchdog(least);
    try {
        watchdog.allowFor(readableSize(file).value_or(0));
        const auto answer = prepareScene(file, [&](std::uintmax_t bytes) {
                                watchdog.allowFor(bytes);
                            }).and_then([&](PreparedScene&& prepared) {
            watchdog.progress().report(0.3);
            return readScene(std::move(prepared), file, watchdog.progress());
        });
        watchdog.progress().report(0.9);
        return wire::pack(answer);
    } catch (const std::bad_alloc&) {
        return wire::pack(refusal("reading it takes too much memory; the file is probably damaged"));
    }
}

int run(std::span<const char* const> arguments)
{
    if (arguments.size() != 3) {
        std::fputs("This program reads rigs for rigwright and rigwright-cli, which start it themselves.\n", stderr);
        return wire::exitBadUsage;
    }
    const Allowance least{.processorSeconds = std::strtod(arguments[1], nullptr),
                          .megabytes = std::strtod(arguments[2], nullptr)};
    const std::string answer = importAndPack(pathFromUtf8(arguments[0]), least);
    std::fputc(wire::answerFollows, stdout);
    std::fwrite(answer.data(), 1, answer.size(), stdout);
    return std::fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}

} // namespace
} // namespace rigwright

int main(int count, char** words)
{
#ifdef _WIN32
    _setmode(_fileno(stdout), _O_BINARY);
    // A crash ends the process at once, with no dialog, even when there is no stack left to unwind with.
    SetErrorMode(SEM_NOGPFAULTERRORBOX);
    AddVectoredExceptionHandler(1, [](EXCEPTION_POINTERS* fault) -> LONG {
        if (fault->ExceptionRecord->ExceptionCode == EXCEPTION_STACK_OVERFLOW)
            TerminateProcess(GetCurrentProcess(), EXCEPTION_STACK_OVERFLOW);
        return EXCEPTION_CONTINUE_SEARCH;
    });
#endif
    return rigwright::run({words + 1, words + count});
}
