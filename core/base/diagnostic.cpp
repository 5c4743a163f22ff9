#include "core/base/diagnostic.hpp"

#include "core/base/paths.hpp"

#include <algorithm>

namespace rigwright {

tl::unexpected<Diagnostic> failure(Diagnostic diagnostic)
{
    return tl::unexpected<Diagnostic>(std::move(diagnostic));
}

tl::unexpected<Diagnostic> refusal(std::string cause)
{
    return failure({.cause = std::move(cause)});
}

tl::unexpected<Diagnostic> cancellation()
{
    return failure({.severity = Severity::Cancelled, .cause = "cancelled"});
}

Diagnostic warning(Diagnostic diagnostic)
{
    diagnostic.severity = Severity::Warning;
    return diagnostic;
}

bool hasErrors(std::span<const Diagnostic> diagnostics)
{
    return std::ranges::any_of(diagnostics, [](const Diagnostic& each) { return each.severity == Severity::Error; });
}

std::string describe(const Diagnostic& diagnostic)
{
    std::string text;
    for (const std::string& part : {toUtf8(diagnostic.file), diagnostic.place})
        if (!part.empty())
            text += part + ": ";
    return text + diagnostic.cause;
}

} // namespace rigwright
