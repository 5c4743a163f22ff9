#pragma once

#include "core/base/ids.hpp"

#include <tl/expected.hpp>

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace rigwright {

enum class Severity {
    Error,     ///< Stopped the work, or blocks an export.
    Warning,   ///< A repair or a doubt; the work went on.
    Cancelled, ///< The user stopped the work, so there is nothing to tell them.
};

/// Something to tell the user. Strings are UTF-8 plain text; any part but the cause may be empty.
struct Diagnostic {
    Severity severity = Severity::Error;
    std::filesystem::path file;
    std::string place;             ///< "line 41", "limb 'LeftArm'".
    std::string cause;             ///< Lower case, with no full stop.
    std::optional<BoneIndex> bone; ///< What a click on the problem selects.
    std::optional<NodeId> node;
    bool operator==(const Diagnostic&) const = default;
};
using Diagnostics = std::vector<Diagnostic>;

template <class T>
using Result = tl::expected<T, Diagnostic>;
using Status = Result<void>;

/// Converts to any `Result`: `return failure({.file = path, .cause = "the file is empty"});`
[[nodiscard]] tl::unexpected<Diagnostic> failure(Diagnostic diagnostic);
/// For a refused edit, which has no file or place.
[[nodiscard]] tl::unexpected<Diagnostic> refusal(std::string cause);
[[nodiscard]] tl::unexpected<Diagnostic> cancellation();

/// The same diagnostic as a warning: `warnings.push_back(warning({.cause = "..."}));`
[[nodiscard]] Diagnostic warning(Diagnostic diagnostic);

[[nodiscard]] bool hasErrors(std::span<const Diagnostic> diagnostics);

/// "hero.rigw: line 41: bone 'Wirst' is not in the skeleton"
[[nodiscard]] std::string describe(const Diagnostic& diagnostic);

} // namespace rigwright
